import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { InputError, messageOf, Paused } from "../../../kernel/errors.ts";
import { convert, convertedName, readCheckpoint } from "./convert/convert.ts";
import { modelFingerprint } from "./fingerprint.ts";
import { fetchFromHub } from "./hub.ts";
import type { HubSource } from "./source.ts";

const USE_A_FILE = "To use a model that you already have, write local/./FILE.gguf.";

/** The GGUF file that a source stands for. It is downloaded or converted once, and after that needs no network. */
export async function modelFile(source: string | HubSource, log: (line: string) => void, cache = modelCache()) {
  if (typeof source === "string" && !statSync(source).isDirectory()) return source;
  const task = typeof source === "string" ? `convert ${source}` : `download ${source.repository}`;
  try {
    return await (typeof source === "string" ? convertFolder(source, cache, log) : fetchFromHub(source, cache, log));
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${error.message} ${USE_A_FILE}`);
    const why = messageOf(error instanceof Error && error.cause ? error.cause : error);
    const onDisk = /^(?:ENOSPC|EDQUOT|EACCES|EROFS|ENOTDIR)\b/.test(why);
    throw new Paused(onDisk ? "disk" : "outage", `Could not ${task}: ${why}. ${USE_A_FILE}`);
  }
}

async function convertFolder(folder: string, cache: string, log: (line: string) => void): Promise<string> {
  const target = join(cache, ".converted", modelFingerprint(folder), convertedName(basename(folder)));
  if (!existsSync(target)) await convert(await readCheckpoint(folder, folder), target, log);
  return target;
}

function modelCache(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, "cheaptalk", "models");
}
