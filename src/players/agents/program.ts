/** A program of the user's: what it is, and how it is started. Nothing here runs it. */

import { createHash } from "node:crypto";
import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../../kernel/errors.ts";
import { digest } from "../../kernel/json.ts";
import { shellWord } from "../../kernel/terminal.ts";
import type { Environment } from "../calling/secrets.ts";
import { changedSinceLoaded, type HashedFiles, looksLikeModule, moduleFiles } from "../code.ts";
import type { WrittenPlayer } from "../kinds/kind.ts";
import type { Permission } from "../kinds/permissions.ts";
import { fileName, type Program } from "../spec.ts";
import { pythonModule, pythonSources } from "./python.ts";

const SCRIPT = /\.(py|sh|bash|rb|r|jl|pl|php|lua|ps1|exs|go|java|kts|[cm]?[jt]s)$/i;
const INTERPRETER = /^(python|pypy|py|node|ruby|perl|php|lua|julia|rscript|sh|bash|zsh|pwsh)[\d.]*(\.exe)?$/i;
const MCP_SERVER = /@modelcontextprotocol\/(sdk\/)?server|^(from|import) (mcp\.server|fastmcp)\b/m;
const IS_WINDOWS = process.platform === "win32";

export const commandLine = z.union([z.string().trim().min(1), z.array(z.union([z.string(), z.number()])).min(1)], {
  error: "give the program and its arguments as a list, as in [python3, agent.py]",
});

/** A path with no such ending may be what a server calls its model. */
export function looksLikeProgram(text: string): boolean {
  return SCRIPT.test(text);
}

/** It is to run in the folder of the file that names it. @param key The setting, for a fault's line. */
export async function resolveProgram(
  written: z.infer<typeof commandLine>,
  player: WrittenPlayer,
  key: string,
): Promise<Program> {
  try {
    const words = typeof written === "string" ? wordsOf(written, player) : written.map(String);
    const argv = words.map((word) => (word.startsWith("~/") ? player.pathOf(word) : word));
    if (!argv[0] || argv.join().includes("\0")) throw new InputError("This names no program.");
    const folder = player.pathOf(".");
    return { argv, folder, hash: (await programFiles(argv, folder)).hash };
  } catch (error) {
    throw new InputError(messageOf(error), [key]);
  }
}

function wordsOf(text: string, player: WrittenPlayer): string[] {
  if (isFile(player.pathOf(text))) return [/[\\/]/.test(text) || SCRIPT.test(text) ? text : `./${text}`];
  if (!/["'|&;<>$]/.test(text)) return text.split(/\s+/);
  throw new InputError("No shell reads a command. Give its words as a list, as in [python3, agent.py].");
}

/** The command without its folders, as results show it. */
export function describeProgram({ argv }: Program): string {
  const text = argv.map((word) => (/\s|^-|:\/\//.test(word) ? word : fileName(word))).join(" ");
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}

export function toStart({ argv, folder }: Program): Permission {
  return { needs: "code", act: `run the command ${argv.map(shellWord).join(" ")} in ${folder}` };
}

/** Throws if the program could not be started. */
export async function checkProgram(player: string, program: Program, env: Environment): Promise<void> {
  await launchWords(program, env).catch((error: unknown) => {
    throw new InputError(`Player "${player}": ${messageOf(error)}`);
  });
}

export function importsMcpServer({ argv, folder }: Program): boolean {
  const scripts = argv.filter((word) => SCRIPT.test(word)).map((word) => resolve(folder, word));
  return scripts.filter(isFile).some((file) => MCP_SERVER.test(readFileSync(file, "utf8")));
}

/** What to spawn. It refuses whenever the code that would run is not the code of the hash. */
export async function launchWords(program: Program, env: Environment): Promise<[string, ...string[]]> {
  const { argv, folder, hash } = program;
  if ((await programFiles(argv, folder)).hash !== hash) {
    throw changedSinceLoaded(`The script of "${describeProgram(program)}"`);
  }
  const [name = "", ...args] = argv;
  if (!isPath(name, folder)) return [onPath(name, env), ...args];
  const file = resolve(folder, name);
  if (/\.py$/i.test(file) && !namesItsInterpreter(file))
    return [onPath(IS_WINDOWS ? "python" : "python3", env), file, ...args];
  if (/\.[cm]?js$/i.test(file) && !namesItsInterpreter(file)) return [process.execPath, file, ...args];
  if (canRun(file)) return [file, ...args];
  throw new InputError(`${file} cannot be run. Make it executable (chmod +x), or put its interpreter before it.`);
}

/** Hashes the words, with each that names code replaced by that code, so that it may move. Other files may be its own output. */
export async function programFiles(argv: readonly string[], folder: string): Promise<HashedFiles> {
  const words = argv.map(async (word, index): Promise<HashedFiles> => {
    const before = argv[index - 1] ?? "";
    const file = resolve(folder, word);
    if (index === 0 && INTERPRETER.test(basename(word))) return { hash: basename(word), files: [] };
    const module = before === "-m" && pythonModule(word, folder);
    if (module) return hashPython(pythonSources(module, folder), word);
    const isDue = index === 0 ? isPath(word, folder) : index === 1 && isInterpreted(before, word);
    if (isFile(file) && (isDue || SCRIPT.test(word) || /\.(jar|dll|pyz)$/i.test(word))) return hashScript(file, before);
    if (isDue && (index === 0 || SCRIPT.test(word))) throw new InputError(`There is no file at ${file}.`);
    return { hash: word, files: [] };
  });
  const parts = await Promise.all(words);
  return { hash: digest(...parts.map(({ hash }) => hash)), files: parts.flatMap(({ files }) => files) };
}

async function hashScript(file: string, before: string): Promise<HashedFiles> {
  if (looksLikeModule(file)) return moduleFiles(file);
  if (/\.py$/i.test(file) || /^py/i.test(basename(before))) return hashPython(pythonSources([file]));
  return { hash: createHash("sha256").update(readFileSync(file)).digest("hex"), files: [realpathSync(file)] };
}

function hashPython(texts: ReadonlyMap<string, string>, ...words: string[]): HashedFiles {
  return { hash: digest(...words, ...texts.values()), files: [...texts.keys()] };
}

function isInterpreted(program: string, word: string): boolean {
  return INTERPRETER.test(basename(program)) && !word.startsWith("-");
}

function isPath(name: string, folder: string): boolean {
  return /[\\/]/.test(name) || (SCRIPT.test(name) && (/\.py$/i.test(name) || isFile(resolve(folder, name))));
}

/** A first line that ends as on Windows names none that the system can find. */
function namesItsInterpreter(file: string): boolean {
  return !IS_WINDOWS && canRun(file) && /^#![^\r\n]*\n/.test(readFileSync(file, "utf8"));
}

function onPath(name: string, env: Environment): string {
  const folders = (env.PATH ?? process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const found = folders.flatMap((one) => [resolve(one, name), resolve(one, `${name}.exe`)]).find(canRun);
  if (found) return found;
  throw new InputError(`There is no program "${name}" on the PATH. Install it, or give its path.`);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}
