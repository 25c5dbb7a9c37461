// Reads tensors from a .safetensors file: a length, a JSON header of that length, and then the data.
import { closeSync, openSync, readSync } from 'node:fs';
import { z } from 'zod';

const entrySchema = z.object({
  dtype: z.enum(['F32', 'F16']),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface Tensor {
  shape: number[];
  values: Float32Array;
}

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 1024;
  const size = exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction;
  return bits & 0x8000 ? -size : size;
}

/** Node 20 has no Float16Array. */
const HALVES = Float32Array.from({ length: 2 ** 16 }, (_, bits) => fromHalf(bits));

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

  tensor(name: string): Tensor {
    const { shape } = entrySchema.parse(this.header[name]);
    return {
      shape,
      values: this.values(
        name,
        0,
        shape.reduce((a, b) => a * b),
      ),
    };
  }

  /** One row of a matrix. The vocabulary's is over half of the file, and a text needs few of its rows. */
  row(name: string, index: number): Float32Array {
    const width = entrySchema.parse(this.header[name]).shape[1]!;
    return this.values(name, index * width, width);
  }

  close(): void {
    closeSync(this.file);
  }

  private values(name: string, first: number, count: number): Float32Array {
    const { dtype, data_offsets: offsets } = entrySchema.parse(this.header[name]);
    const size = dtype === 'F32' ? 4 : 2;
    const bytes = this.read(this.dataStart + offsets[0] + first * size, count * size);
    if (dtype === 'F32') return new Float32Array(bytes);
    const halves = new Uint16Array(bytes);
    const values = new Float32Array(count);
    for (let index = 0; index < count; index++) values[index] = HALVES[halves[index]!]!;
    return values;
  }

  private read(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    if (readSync(this.file, bytes, 0, length, position) < length) throw new Error('The file of weights ends too soon.');
    return bytes.buffer;
  }
}
