import { open, stat } from "node:fs/promises";
import { basename } from "node:path";
import { z } from "zod";
import { fromFloat16 } from "./numbers.ts";
import { readJson, Unsupported } from "./unsupported.ts";

export interface Tensor {
  readonly name: string;
  /** Rows first, as PyTorch has it. */
  readonly shape: readonly number[];
  /** Its weights in order, so many rows at a time. */
  values(rows: number): AsyncIterable<Float32Array> | Iterable<Float32Array>;
}

/** The format's own limit. */
const MAX_HEADER_BYTES = 100e6;

const BYTES = { BF16: 2, F16: 2, F32: 4 } as const;

const entrySchema = z.object({
  dtype: z.enum(["BF16", "F16", "F32"]),
  shape: z.array(z.int().positive()),
  data_offsets: z.tuple([z.int().min(0), z.int()]),
});
type Entry = z.infer<typeof entrySchema>;

const headerSchema = z
  .looseObject({})
  .transform(({ __metadata__: _notes, ...entries }) => entries)
  .pipe(z.record(z.string(), entrySchema));

/** Reads a file's header. A tensor's weights are read only when they are asked for. */
export async function readSafetensors(path: string): Promise<Tensor[]> {
  const damaged = new Unsupported(`${basename(path)} is cut short, or is no safetensors file`);
  const { size } = await stat(path);
  const headerBytes = Number(Buffer.from(await readBytes(path, 0, 8)).readBigUInt64LE());
  const dataStart = 8 + headerBytes;
  if (headerBytes > MAX_HEADER_BYTES || dataStart > size) throw damaged;
  const header = readJson(headerSchema, Buffer.from(await readBytes(path, 8, headerBytes)).toString(), basename(path));

  return Object.entries(header).map(([name, { dtype, shape, data_offsets }]) => {
    const [from, to] = [dataStart + data_offsets[0], dataStart + data_offsets[1]];
    if (to > size || to - from !== shape.reduce((product, length) => product * length, BYTES[dtype])) throw damaged;
    async function* values(rows: number) {
      const step = rows * (shape.at(-1) ?? 1) * BYTES[dtype];
      for (let at = from; at < to; at += step) yield widen(await readBytes(path, at, Math.min(step, to - at)), dtype);
    }
    return { name, shape, values };
  });
}

async function readBytes(path: string, position: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  const file = await open(path);
  await file.read(bytes, 0, length, position).finally(() => file.close());
  return bytes.buffer;
}

let float16Values: Float32Array | undefined;

function widen(bytes: ArrayBuffer, dtype: Entry["dtype"]): Float32Array {
  if (dtype === "F32") return new Float32Array(bytes);
  const narrow = new Uint16Array(bytes);
  if (dtype === "BF16") {
    // A bfloat16 is the upper half of a float32.
    const bits = new Uint32Array(narrow);
    for (let i = 0; i < bits.length; i++) bits[i] = (bits[i] ?? 0) << 16;
    return new Float32Array(bits.buffer);
  }
  float16Values ??= Float32Array.from({ length: 1 << 16 }, (_, bits) => fromFloat16(bits));
  const wide = new Float32Array(narrow.length);
  for (let i = 0; i < wide.length; i++) wide[i] = float16Values[narrow[i] ?? 0] ?? 0;
  return wide;
}
