import { deflateSync, inflateSync } from "node:zlib";
import { Damaged } from "./damaged.ts";

/** A round's prompts repeat each other and its replies, so packed together they shrink far more than one by one. */
export function pack(value: unknown): Uint8Array {
  return packJson(JSON.stringify(value));
}

export function packJson(text: string | Uint8Array): Uint8Array {
  // The result keeps its whole chunk alive, and the usual 16 kB is a hundred times a round of strategies.
  return deflateSync(text, { level: 4, chunkSize: Math.max(1024, text.length >> 3) });
}

/** Reads a column of JSON, packed or plain. */
export function unpack<T>(column: Uint8Array | string): T {
  try {
    return JSON.parse(typeof column === "string" ? column : inflateSync(column).toString());
  } catch {
    throw new Damaged("The run", "one of its records cannot be read");
  }
}
