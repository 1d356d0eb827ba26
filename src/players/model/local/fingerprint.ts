import { closeSync, fstatSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../../../kernel/json.ts";
import { range } from "../../../kernel/numbers.ts";
import { isCheckpointFile } from "./convert/files.ts";

/** Stored conditions are identified by this many samples of a GGUF file. */
const FILE_SAMPLES = 16;
/** A merged adapter may have changed only a few of a checkpoint's tensors. */
const CHECKPOINT_SAMPLES = 2048;

/** Stands for the contents of a GGUF file, or of a folder of safetensors. */
export function modelFingerprint(path: string): string {
  if (!statSync(path).isDirectory()) return sampled(path, FILE_SAMPLES);
  const names = readdirSync(path).filter(isCheckpointFile).sort();
  return digest(...names.map((name) => sampled(join(path, name), CHECKPOINT_SAMPLES)));
}

/** Samples the whole file, since fine-tunes of one model share their size and their first megabytes. */
function sampled(path: string, samples: number): string {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(4096);
    const sample = (index: number) =>
      bytes.toString("base64", 0, readSync(file, bytes, 0, bytes.length, Math.floor((size * index) / samples)));
    return digest(String(size), ...range(samples).map(sample));
  } finally {
    closeSync(file);
  }
}
