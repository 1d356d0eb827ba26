import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { RE_GGUF_SHARD_FILE } from "@huggingface/gguf";
import { InputError } from "../../../kernel/errors.ts";
import { digest } from "../../../kernel/json.ts";
import { convert, convertedName, QUANTISATION, readCheckpoint } from "./convert/convert.ts";
import { isCheckpointFile, isWeightsFile } from "./convert/files.ts";
import { type HubFile, Repository } from "./repository.ts";
import type { HubSource } from "./source.ts";

const USUAL_QUANTISATION = "Q4_K_M";

type Log = (line: string) => void;

/** The path of a model from Hugging Face. Once it is in the cache, this makes no request. */
export async function fetchFromHub(source: HubSource, cache: string, log: Log): Promise<string> {
  const folder = join(cache, source.repository);
  // The choice is remembered, so that a name goes on meaning the same file, and works offline.
  const note = join(folder, `${source.quantisation?.toLowerCase() ?? "default"}.choice`);
  const known = source.file ?? (await readFile(note, "utf8").catch(() => ""));
  if (/\.gguf$/i.test(known) && existsSync(join(folder, known))) return join(folder, known);

  const repository = new Repository(source.repository);
  try {
    const files = await repository.files();
    const gguf = chooseGguf(source, files);
    const name = gguf?.path ?? convertedName(basename(source.repository));
    const target = join(folder, name);
    if (!existsSync(target)) {
      await mkdir(folder, { recursive: true });
      log(`Downloading ${source.repository} to ${folder}, once.`);
      await (gguf ? repository.download(gguf, target) : downloadAndConvert(repository, files, target, log));
    }
    if (!source.file) await writeFile(note, name);
    return target;
  } finally {
    await repository.close();
  }
}

/** Undefined where the repository has only safetensors. */
function chooseGguf({ repository, file, quantisation }: HubSource, files: readonly HubFile[]): HubFile | undefined {
  // An mmproj file is a model's vision half.
  const models = files.filter(({ path }) => path === file || (path.endsWith(".gguf") && !/mmproj/i.test(path)));
  if (models.length === 0) {
    if (file || !files.some(({ path }) => isWeightsFile(path))) {
      throw new InputError(`${repository} holds no GGUF file${file ? "" : " and no safetensors"}.`);
    }
    if (!quantisation || quantisation.toUpperCase() === QUANTISATION) return undefined;
    throw new InputError(`${repository} holds safetensors, which are converted to ${QUANTISATION} only.`);
  }
  const wanted = file ?? quantisation ?? USUAL_QUANTISATION;
  const endings = [..."-._"].map((mark) => `${mark}${wanted.toLowerCase()}.gguf`);
  const matching = models.filter(({ path }) =>
    file ? path === file : endings.some((ending) => path.toLowerCase().endsWith(ending)),
  );
  const [chosen, ...others] = !file && !quantisation && models.length === 1 ? models : matching;
  if (!chosen || others.length > 0) {
    const choices = models.slice(0, 30).map(({ path }) => path);
    throw new InputError(
      `${repository} has ${chosen ? "several files" : "no single file"} for ${wanted}. ` +
        `Name one as local/${repository}/FILE. It has: ${choices.join(", ")}.`,
    );
  }
  if (RE_GGUF_SHARD_FILE.test(chosen.path)) throw new InputError(`${chosen.path} is one part of a split model.`);
  return chosen;
}

/** The small files come first, so that a model that cannot be converted is refused before its weights are fetched. */
async function downloadAndConvert(repository: Repository, all: readonly HubFile[], target: string, log: Log) {
  const files = all.filter(({ path }) => isCheckpointFile(path));
  // What an interrupted try left is of use only while the repository is unchanged.
  const folder = join(`${target}.source`, digest(...files.map(({ path, oid }) => `${path} ${oid}`)));
  const download = async (wanted: (path: string) => boolean) => {
    for (const file of files) if (wanted(file.path)) await repository.download(file, join(folder, file.path));
  };
  try {
    await download((path) => !isWeightsFile(path));
    const listed = files.map(({ path }) => path);
    const checkpoint = await readCheckpoint(folder, repository.name, listed);
    await download((path) => checkpoint.weights.includes(path));
    await convert(checkpoint, target, log);
  } catch (error) {
    // Another process may have finished first, and removed the folder.
    if (!existsSync(target)) throw error;
  }
  await rm(`${target}.source`, { recursive: true, force: true });
}
