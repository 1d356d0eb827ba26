import type { JsonObject } from "../kernel/json.ts";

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
export interface Price {
  readonly input: number;
  readonly output: number;
  readonly cachedInput?: number;
  /** The day on which the user looked it up, as YYYY-MM-DD. */
  readonly asOf?: string;
}

/** From the least thinking to the most. */
export const REASONING_LEVELS = ["none", "minimal", "low", "medium", "high"] as const;
export type ReasoningLevel = (typeof REASONING_LEVELS)[number];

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

export interface ModelSpec extends CommonSpec {
  readonly type: "model";
  /** `provider/model`, `local`, `local/…`, or with `baseUrl` the name that the server knows. */
  readonly model: string;
  readonly baseUrl?: string;
  /** Which of OpenAI's formats to speak. By default, `chat`. */
  readonly api?: "chat" | "responses";
  readonly apiKeyEnv?: string;
  /** For each header, the environment variable that holds its value. */
  readonly headersEnv?: Readonly<Record<string, string>>;
  /** Names an AI SDK model that a program supplied. */
  readonly supplied?: string;
  /** Stands for a `local/` file's contents, so that the file can move. */
  readonly fingerprint?: string;
  readonly temperature?: number;
  readonly topP?: number;
  readonly seed?: number;
  readonly maxTokens?: number;
  readonly reasoning?: ReasoningLevel;
  /** Pins an OpenRouter player to one host. */
  readonly host?: string;
  /** The context window, for `local/` and `ollama/`. */
  readonly contextSize?: number;
  /** Passed to the provider's adapter as it is. */
  readonly providerOptions?: JsonObject;
  readonly price?: Price;
  /** Whether its calls go through its provider's batch service. */
  readonly batch?: boolean;
  /** False leaves the provider's prompt cache to itself: nothing is marked, and no call waits for another. */
  readonly cache?: boolean;
  /** Whether it asks for its provider's slower service at half the price. */
  readonly flex?: boolean;
  readonly timeoutSeconds?: number;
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
export interface AgentSpec extends CommonSpec {
  /** Whether it keeps a memory for each session. */
  readonly stateful?: boolean;
  /** Part of its identity, for changes that cannot be seen from here. */
  readonly version?: string;
  readonly costPerCall?: number;
  readonly timeoutSeconds?: number;
}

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
