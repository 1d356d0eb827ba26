import { createWriteStream } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { unique } from "../../../../kernel/collections.ts";
import { InputError } from "../../../../kernel/errors.ts";
import { writeWhole } from "../part-file.ts";
import { withProgress } from "../progress-bar.ts";
import { type Config, parseConfig } from "./config.ts";
import { FILES } from "./files.ts";
import { encodeGguf, type Metadata } from "./gguf.ts";
import { llamaMetadata, llamaTensors } from "./llama.ts";
import { readSafetensors } from "./safetensors.ts";
import { tokenizerMetadata } from "./tokenizer.ts";
import { readJson, Unsupported } from "./unsupported.ts";

export const QUANTISATION = "Q8_0";

/** All that a checkpoint's small files tell. */
interface Checkpoint {
  readonly name: string;
  readonly folder: string;
  readonly config: Config;
  readonly metadata: Metadata;
  /** The names of the files that hold its tensors. */
  readonly weights: readonly string[];
}

const shardIndex = z.object({ weight_map: z.record(z.string(), z.string()) });

export function convertedName(model: string): string {
  return `${model}-${QUANTISATION}.gguf`;
}

/**
 * Refuses a checkpoint that cannot be converted, without opening its weights.
 * @param listed Its files, if some have yet to come into the folder.
 */
export async function readCheckpoint(folder: string, name: string, listed?: readonly string[]): Promise<Checkpoint> {
  const files = listed ?? (await readdir(folder));
  const need = (file: string) => {
    if (!files.includes(file)) throw new Unsupported(`it has no ${file}`);
    return file;
  };
  const read = (file: string) => readFile(join(folder, need(file)), "utf8");
  try {
    if (files.includes(FILES.adapter) && !files.includes(FILES.config)) {
      throw new Unsupported("it is an adapter, which must be merged into its base model first");
    }
    const config = parseConfig(await read(FILES.config));
    const tokenizer = tokenizerMetadata(config.vocab_size, {
      tokenizer: await read(FILES.tokenizer),
      config: await read(FILES.tokenizerConfig),
      chatTemplate: files.includes(FILES.chatTemplate) ? await read(FILES.chatTemplate) : undefined,
    });
    const isSharded = files.includes(FILES.shardIndex) && !files.includes(FILES.weights);
    const weights = isSharded
      ? unique(Object.values(readJson(shardIndex, await read(FILES.shardIndex), FILES.shardIndex).weight_map))
      : [FILES.weights];
    const metadata = { ...llamaMetadata(basename(name), config), ...tokenizer };
    return { name, folder, config, metadata, weights: weights.map(need) };
  } catch (error) {
    throw refusal(name, error);
  }
}

/** Writes a checkpoint as a GGUF file. It holds a few megabytes of one tensor at a time, however large the model. */
export async function convert(checkpoint: Checkpoint, target: string, log: (line: string) => void): Promise<void> {
  const { name, folder, config, metadata, weights } = checkpoint;
  try {
    const tensors = await Promise.all(weights.map((file) => readSafetensors(join(folder, file))));
    const { size, chunks } = encodeGguf(metadata, llamaTensors(tensors.flat(), config));
    log(`Converting ${name} to ${QUANTISATION}, once.`);
    await writeWhole(target, (part) => pipeline(withProgress(chunks, size), createWriteStream(part, { flush: true })));
  } catch (error) {
    throw refusal(name, error);
  }
}

function refusal(name: string, error: unknown): unknown {
  return error instanceof Unsupported ? new InputError(`${name} cannot be converted: ${error.message}.`) : error;
}
