import type { RecordedWarnings } from "./call-warnings.ts";
import type { JsonObject } from "./json.ts";
import type { PastQuestion, Question, Reading } from "./question.ts";
import type { Section } from "./sections.ts";
import type { Voice } from "./wordings/voice.ts";

export interface Tokens {
  /** All input tokens, cached ones included. */
  readonly inputTokens: number;
  readonly cachedTokens: number;
  /** All output tokens, reasoning included. */
  readonly outputTokens: number;
  readonly reasoningTokens: number;
}

export const NO_TOKENS: Tokens = { inputTokens: 0, cachedTokens: 0, outputTokens: 0, reasoningTokens: 0 };

/** One call to a model or agent: what was sent, what came back, and what was read from it. */
export interface Exchange extends Tokens, RecordedWarnings {
  readonly prompt: string;
  readonly system?: string;
  /** The reply exactly as it came. */
  readonly reply: string;
  /** Reasoning text that the provider returned. No seat is shown it. */
  readonly reasoning?: string;
  readonly finish: string;
  readonly reading: Reading;
  /** The settings really sent. */
  readonly settings: JsonObject;
  /** Those of them that shape a hosted model's answers: sampling, reasoning and the output limit. Absent in format 1. */
  readonly decoding?: JsonObject;
  /** The model and host that served the call, as the provider names them. */
  readonly model?: string;
  readonly host?: string;
  /** The provider's id for the batch that the call went in, if it went in one. */
  readonly batch?: string;
  /** Null where the price is unknown. */
  readonly costUsd: number | null;
  /** What the provider's prompt cache saved. */
  readonly savedUsd?: number;
  readonly latencyMs: number;
}

/** Money set aside for one request. Left alone, it is freed once the call's real cost is stored. */
export interface Hold {
  /** The request failed, and was not billed. This may follow `forfeit`, when later evidence shows as much. */
  release(): void;
  /** The request failed in a way that may have been billed, so its worst case stays counted as spent. */
  forfeit(): void;
  /** The request was answered, and its call goes on to make another. The cost stored for the call will cover both. */
  keep(): void;
}

/** What the run lends a player for one call. */
export interface CallContext {
  /** Fires when no new request may start. Stop waiting and throw its reason; let a request in flight finish. */
  readonly halt: AbortSignal;
  /** Fires when requests in flight must be dropped too. */
  readonly abort: AbortSignal;
  /** Resolves once the call is stored, or given up. Until then a kill would lose it, so it counts as in flight. */
  readonly committed: Promise<void>;
  /** Sets a paid request's worst case aside, just before it is sent. Throws `Paused` if the budget cannot cover it. */
  reserve(worstCaseUsd: number): Promise<Hold>;
  /** Only under a budget: the mean cost of the player's calls that the run has stored, or 0 if it has none. */
  meanCostUsd?(): Promise<number>;
  /** How many rounds follow this one, if that is known. It is for the prompt cache, and reaches no seat. */
  readonly roundsLeft?: number;
  /** Tells the user why a call is waiting. */
  notify(message: string): void;
}

/** One agent's dealings with one seat. It begins with the first question that the agent is really sent. */
export interface Session {
  /** The fields to add to a question, at the moment of sending it. */
  enter(): { readonly session: string; readonly history?: readonly PastQuestion[] };
  /** For when the agent's memory cannot be trusted. The next question begins a new session. */
  end(): void;
}

export interface CallRequest {
  readonly question: Question;
  /** `question.prompt` is these joined by blank lines, the most stable first. */
  readonly sections: readonly Section[];
  /** The words of the prompt, in which to say why a reply cannot be used. */
  readonly voice: Voice;
  /** 1, or 2 and 3 when asking again. */
  readonly attempt: number;
  /** Checks a candidate answer against the schema and the state, forgiving case and numbers in quotes. */
  read(candidate: unknown): Reading;
}

/** Rewords one kind of prompt. */
export type Reword = (view: unknown, original: string) => string;

interface PlayerTraits {
  readonly name: string;
  /** `self-interested` (the default), `prosocial`, or a sentence of the user's. */
  readonly goal?: string;
  /** Whether its seats are told which other seats are theirs. */
  readonly knowsAllies?: boolean;
  readonly prompts?: Readonly<Record<string, Reword>>;
  /** Hands a kind of question to another player, by name. */
  readonly byKind?: Readonly<Record<string, string>>;
}

/** A free, pure function of the question. Its answers are not stored: playing again gives the same ones. */
export interface RulePlayer extends PlayerTraits {
  decide(question: Question): unknown;
}

/** A model or an agent. Every call is stored before its answer is used. */
export interface CalledPlayer extends PlayerTraits {
  /** Makes one call. A failure of the network, key or quota throws `Paused`: it is never a reading. */
  call(request: CallRequest, context: CallContext, session?: Session): Promise<Exchange>;
  /** Whether it keeps a memory for each session. */
  readonly stateful?: boolean;
  /** Tells it that a session is over. Play does not wait for that. */
  end?(session: string): void;
}

export type Player = RulePlayer | CalledPlayer;
