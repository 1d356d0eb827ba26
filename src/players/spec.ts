import type { z } from "zod";
import type { JsonObject } from "../kernel/json.ts";
import type { modelSettings } from "./kinds/model-settings.ts";
import type { agentTraits } from "./kinds/settings.ts";

/** A user's module: where it was found, and a hash of its source and of the local files that it imports. */
export interface Code {
  readonly path: string;
  readonly hash: string;
}

/** A user's program: its words, the folder that it runs in, and a hash of those words and of the scripts that they name. */
export interface Program {
  readonly argv: readonly string[];
  readonly folder: string;
  readonly hash: string;
}

/** US dollars for a million tokens. */
export type Price = Readonly<NonNullable<ModelSpec["price"]>>;

interface CommonSpec {
  readonly goal?: string;
  readonly tags?: readonly string[];
  readonly byKind?: Readonly<Record<string, string>>;
  readonly knowsAllies?: boolean;
  /** Default export: `{ [kind]: (view, original) => prompt }`. */
  readonly prompts?: Code;
  /** The user's own text, which goes before the prompt. */
  readonly system?: string;
}

/** The settings that are kept as a study gave them. Their schema says what each means. */
type Settings<Schema extends z.ZodType> = Readonly<Omit<z.output<Schema>, keyof CommonSpec>>;

export interface ModelSpec extends CommonSpec, Settings<typeof modelSettings> {
  readonly type: "model";
  /** Names an AI SDK model that a program supplied. */
  readonly supplied?: string;
  /** Stands for a `local/` file's contents, so that the file can move. */
  readonly fingerprint?: string;
}

/** Whether `model` begins with a provider that we know. The user's own server or object may go by any name. */
export function namesProvider({ baseUrl, supplied }: ModelSpec): boolean {
  return baseUrl === undefined && supplied === undefined;
}

export interface StrategySpec extends CommonSpec {
  readonly type: "strategy";
  readonly strategy: string;
  readonly options: JsonObject;
}

/** What every kind of user's agent has. */
export interface AgentSpec extends CommonSpec, Settings<typeof agentTraits> {}

/** Default export: `async (question) => answer`. */
export interface ModuleSpec extends AgentSpec {
  readonly type: "module";
  readonly module: Code;
}

/** An `async (question) => answer` that a program supplied. */
export interface FunctionSpec extends AgentSpec {
  readonly type: "function";
  /** Set where it plays a strategy that the program defined. */
  readonly strategy?: string;
  readonly supplied: string;
}

/** An agent that may be reached over HTTP. */
export interface ServiceSpec extends AgentSpec {
  /** For each header, the environment variable that holds its value. */
  readonly headersEnv?: Readonly<Record<string, string>>;
}

export interface UrlSpec extends ServiceSpec {
  readonly type: "url";
  readonly url: string;
}

export interface A2aSpec extends ServiceSpec {
  readonly type: "a2a";
  readonly a2a: string;
  /** The version on its card. */
  readonly servedVersion?: string;
}

export interface McpSpec extends ServiceSpec {
  readonly type: "mcp";
  /** An address, or a program that serves on stdio. */
  readonly mcp: string | Program;
  readonly tool?: string;
}

export interface CommandSpec extends AgentSpec {
  readonly type: "command";
  readonly command: Program;
}

export interface HumanSpec extends CommonSpec {
  readonly type: "human";
  /** Tells one person from another. */
  readonly version?: string;
}

/** A player as a run file keeps it: plain JSON, with no key in it. */
export type PlayerSpec =
  ModelSpec | StrategySpec | ModuleSpec | FunctionSpec | UrlSpec | A2aSpec | McpSpec | CommandSpec | HumanSpec;

/** Objects that a program handed to the library and that JSON cannot hold, by the name that specs give them. */
export type Supplied = ReadonlyMap<string, unknown>;

export function fileName(path: string): string {
  return path.replace(/.*[\\/]/s, "");
}
