import { readFile, realpath, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "../kernel/errors.ts";
import { digest } from "../kernel/json.ts";
import { lendPackageTo } from "./lend-package.ts";
import type { Code } from "./spec.ts";

/** A relative path after `from`, `import` or `require`. One inside a comment matches too, which is the safe side. */
const LOCAL_IMPORT = /\b(?:from|import|require)\s*\(?\s*(["'`])(\.\.?\/[^"'`\n]*)\1/g;

/** What `require` tries after a path. */
const ENDINGS = ["", ".js", ".json", "/index.js"];

interface Sources {
  readonly entry: string;
  /** By real path, the entry first. */
  readonly texts: Map<string, string>;
  /** The files that one of the others imports. */
  readonly imported: Set<string>;
}

/** Node loads an imported file once for the life of the process. This is each one's text at that time. */
const loadedTexts = new Map<string, string | undefined>();

/** Identifies a module by its source and that of the local files it imports, without running any of it. */
export async function hashCode(path: string): Promise<Code> {
  return { path: resolve(path), hash: hashOf(await readSources(path)) };
}

/** The files that a hash covers, by their real paths. */
export interface HashedFiles {
  readonly hash: string;
  readonly files: readonly string[];
}

/** A module's files as they stand, the entry first. */
export async function moduleFiles(path: string): Promise<HashedFiles> {
  const sources = await readSources(path);
  return { hash: hashOf(sources), files: [...sources.texts.keys()] };
}

export async function importDefault(code: Code): Promise<unknown> {
  return (await importModule(code)).default;
}

/** Runs a module and gives its exports. It refuses whenever the code that would run is not the code of the hash. */
export async function importModule(code: Code): Promise<Readonly<Record<string, unknown>>> {
  const sources = await readSources(code.path);
  if (hashOf(sources) !== code.hash) throw changedSinceLoaded(`The module ${code.path}`);
  pinImports(sources);
  for (const [file, text] of sources.texts) if (/["'`]cheaptalk["'`]/.test(text)) lendPackageTo(file);
  try {
    // An edited entry file is loaded anew: an ES module for its query, and a CommonJS one for leaving the cache.
    if (!loadedTexts.has(sources.entry)) delete createRequire(sources.entry).cache[sources.entry];
    return await import(`${pathToFileURL(code.path).href}?hash=${code.hash}`);
  } catch (error) {
    throw new InputError(`The module ${code.path} failed to load: ${messageOf(error)}`);
  }
}

export function changedSinceLoaded(what: string): InputError {
  return new InputError(
    `${what}, or a file that it imports, has changed since the study was loaded. ` +
      "Restore it, or run the study again to play the new code as a new condition.",
  );
}

function pinImports({ entry, texts, imported }: Sources): void {
  const stale = [...texts].find(([file, text]) => loadedTexts.has(file) && loadedTexts.get(file) !== text);
  if (stale) {
    throw new InputError(
      `${stale[0]} has changed since this process loaded it, and Node cannot load an imported file twice. ` +
        `Restart the worker or program to play the new code of ${entry}.`,
    );
  }
  for (const file of imported) loadedTexts.set(file, texts.get(file));
}

function hashOf({ texts }: Sources): string {
  return digest(...texts.values());
}

async function readSources(path: string): Promise<Sources> {
  const entry = await findFile([resolve(path)]);
  if (entry === undefined) throw new InputError(`There is no module at ${path}.`);
  const sources: Sources = { entry, texts: new Map(), imported: new Set() };
  await collect(entry, sources);
  return sources;
}

async function collect(file: string, sources: Sources): Promise<void> {
  if (sources.texts.has(file)) return;
  const text = await readFile(file, "utf8").catch((error: unknown) => {
    throw new InputError(`Cannot read the module ${file}: ${messageOf(error)}`);
  });
  sources.texts.set(file, text.replace(/\r\n?/g, "\n"));
  for (const [, , specifier = ""] of text.matchAll(LOCAL_IMPORT)) {
    const base = resolve(dirname(file), specifier.replace(/[?#].*/, ""));
    const imported = await findFile([...ENDINGS.map((ending) => base + ending), base.replace(/\.(m?)js$/, ".$1ts")]);
    if (imported === undefined) continue;
    sources.imported.add(imported);
    await collect(imported, sources);
  }
}

async function findFile(candidates: readonly string[]): Promise<string | undefined> {
  for (const candidate of candidates) {
    const found = await stat(candidate).catch(() => undefined);
    if (found?.isFile()) return realpath(candidate);
  }
  return undefined;
}

export function looksLikeModule(text: string): boolean {
  return /\.[cm]?[jt]s$/i.test(text);
}
