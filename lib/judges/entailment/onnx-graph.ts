// Writes an ONNX model. The numbers are those of the fields in ONNX's onnx.proto.
import protobuf from 'protobufjs/minimal.js';
import type { Stored } from './safetensors';

type Writer = protobuf.Writer;
type Data = Float32Array | BigInt64Array;
export type Attributes = Record<string, { int: number } | { float: number } | { ints: number[] }>;

export const FLOAT = 1;
export const INT64 = 7;
const FLOAT16 = 10;

const IR_VERSION = 8;
const OPSET = 17;
/** The operators that ONNX Runtime adds to the standard's. */
const RUNTIME_DOMAIN = 'com.microsoft';
const RUNTIME_OPERATORS = new Set(['Gelu']);

const integer = (writer: Writer, field: number, value: number) => writer.uint32(field << 3).int64(value);
const text = (writer: Writer, field: number, value: string) => writer.uint32((field << 3) | 2).string(value);

function message(writer: Writer, field: number, write: () => void): void {
  writer.uint32((field << 3) | 2).fork();
  write();
  writer.ldelim();
}

function writeAttribute(writer: Writer, name: string, value: Attributes[string]): void {
  text(writer, 1, name);
  if ('float' in value) writer.uint32((2 << 3) | 5).float(value.float);
  else if ('int' in value) integer(writer, 3, value.int);
  else for (const one of value.ints) integer(writer, 8, one);
  const type = 'float' in value ? 1 : 'int' in value ? 2 : 7;
  integer(writer, 20, type);
}

/** Each method gives the name of the value that it adds. */
export class OnnxGraph {
  private readonly parts: ((writer: Writer) => void)[] = [];

  input(name: string, type: number): string {
    this.declare(11, name, type);
    return name;
  }

  output(name: string, value: string): void {
    this.node('Identity', [value], {}, name);
    this.declare(12, name, FLOAT);
  }

  constant(data: Data, shape: number[]): string {
    const name = `constant${this.parts.length}`;
    this.add(5, (writer) => {
      for (const size of shape) integer(writer, 1, size);
      integer(writer, 2, data instanceof Float32Array ? FLOAT : INT64);
      text(writer, 8, name);
      writer.uint32((9 << 3) | 2).bytes(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    });
    return name;
  }

  /** A tensor that the runtime reads from a file by itself, as 32-bit floats. */
  stored(file: string, { isHalf, shape, offset, bytes }: Stored): string {
    const name = `stored${this.parts.length}`;
    this.add(5, (writer) => {
      for (const size of shape) integer(writer, 1, size);
      integer(writer, 2, isHalf ? FLOAT16 : FLOAT);
      text(writer, 8, name);
      for (const [key, value] of Object.entries({ location: file, offset, length: bytes })) {
        message(writer, 13, () => text(text(writer, 1, key), 2, String(value)));
      }
      integer(writer, 14, 1);
    });
    return isHalf ? this.node('Cast', [name], { to: { int: FLOAT } }) : name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt), [values.length]);
  }

  node(operator: string, inputs: string[], attributes: Attributes = {}, name = `value${this.parts.length}`): string {
    this.add(1, (writer) => {
      for (const input of inputs) text(writer, 1, input);
      text(writer, 2, name);
      text(writer, 4, operator);
      for (const [key, value] of Object.entries(attributes))
        message(writer, 5, () => writeAttribute(writer, key, value));
      if (RUNTIME_OPERATORS.has(operator)) text(writer, 7, RUNTIME_DOMAIN);
    });
    return name;
  }

  toModel(): Uint8Array {
    const writer = protobuf.Writer.create();
    integer(writer, 1, IR_VERSION);
    message(writer, 7, () => {
      text(writer, 2, 'graph');
      for (const write of this.parts) write(writer);
    });
    message(writer, 8, () => integer(writer, 2, OPSET));
    message(writer, 8, () => integer(text(writer, 1, RUNTIME_DOMAIN), 2, 1));
    return writer.finish();
  }

  private add(field: number, write: (writer: Writer) => void): void {
    this.parts.push((writer) => message(writer, field, () => write(writer)));
  }

  private declare(field: number, name: string, type: number): void {
    this.add(field, (writer) => {
      text(writer, 1, name);
      message(writer, 2, () => message(writer, 1, () => integer(writer, 1, type)));
    });
  }
}
