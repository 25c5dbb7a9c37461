// Reads tensors from a .safetensors file: a length, a JSON header of that length, and then the data.
import { closeSync, openSync, readSync } from 'node:fs';
import { z } from 'zod';

const entrySchema = z.object({
  dtype: z.enum(['F32', 'F16']),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** Where a tensor is in the file. */
export interface Stored {
  isHalf: boolean;
  shape: number[];
  offset: number;
  bytes: number;
}

/** Node 20 has no Float16Array. */
function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 1024;
  const size = exponent ? ((1 << exponent) * (1 + fraction)) / 32_768 : fraction / 16_384;
  return bits & 0x8000 ? -size : size;
}

export class Safetensors {
  private readonly file: number;
  private readonly header: Record<string, unknown>;
  private readonly dataStart: number;

  constructor(path: string) {
    this.file = openSync(path, 'r');
    try {
      const length = new DataView(this.read(0, 8)).getUint32(0, true);
      this.header = JSON.parse(new TextDecoder().decode(this.read(8, length))) as Record<string, unknown>;
      this.dataStart = 8 + length;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  find(name: string): Stored {
    const { dtype, shape, data_offsets: offsets } = entrySchema.parse(this.header[name]);
    return { isHalf: dtype === 'F16', shape, offset: this.dataStart + offsets[0], bytes: offsets[1] - offsets[0] };
  }

  /** One row of a matrix. The vocabulary's is over half of the file, and a text needs few of its rows. */
  row({ isHalf, shape, offset, bytes }: Stored, index: number): Float32Array {
    const length = bytes / shape[0]!;
    const row = this.read(offset + index * length, length);
    return isHalf ? Float32Array.from(new Uint16Array(row), fromHalf) : new Float32Array(row);
  }

  close(): void {
    closeSync(this.file);
  }

  private read(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    if (readSync(this.file, bytes, 0, length, position) < length) throw new Error('The file of weights ends too soon.');
    return bytes.buffer;
  }
}
