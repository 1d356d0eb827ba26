import { batchOfferFor } from "../../players/batch/offers.ts";
import { isModel } from "../../players/kinds/index.ts";
import { usesFlex } from "../../players/model/flex.ts";
import { thinks } from "../../players/model/generations.ts";
import type { Pricing } from "../../players/model/prices.ts";
import { hostedBy, isEmbedded } from "../../players/model/providers.ts";
import { fitSettings, outputLimit } from "../../players/model/settings.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import type { PlayerLoad } from "./rehearse.ts";

export type Case = "low" | "likely" | "high";
export type Range = Readonly<Record<Case, number>>;

export function rangeOf<Value>(value: (which: Case) => Value): Readonly<Record<Case, Value>> {
  return { low: value("low"), likely: value("likely"), high: value("high") };
}

/** What is taken for granted until a real trial says otherwise. docs/costs.md lists these. */
export const ASSUMED = {
  charactersPerToken: { low: 4.5, likely: 4, high: 3.3 },
  /** The length of free text, against the stand-in's. */
  wordiness: { low: 0.4, likely: 1, high: 3 },
  reasoningTokens: { low: 0, likely: 600, high: 4000 },
  /** Calls for each question, re-asks included. */
  tries: { low: 1, likely: 1, high: 1.1 },
  secondsToStart: { low: 0.3, likely: 0.8, high: 2 },
  tokensPerSecond: { low: 150, likely: 60, high: 30 },
  /** What a provider admits for one model. */
  callsPerSecond: { low: 150, likely: 15, high: 5 },
  /** The share of an allowance of tokens that pacing manages to use. */
  allowanceUsed: { low: 1, likely: 1, high: 0.8 },
  /** How long a call queues for the flex service. */
  flexSeconds: { low: 1, likely: 60, high: 900 },
  agentSeconds: { low: 0.001, likely: 0.5, high: 5 },
  localSeconds: { low: 0.5, likely: 4, high: 20 },
  /** After a real trial, how far the others may stray from it. */
  spread: { low: 0.8, likely: 1, high: 1.25 },
} satisfies Record<string, Range>;

/** Providers cache prompts from about this length. */
const CACHED_FROM_TOKENS = 1024;

/** What a player's stored calls came to, for each question that a rehearsal of the same trials asked. */
export interface Measured {
  readonly tries: number;
  /** Real input tokens for each character of the rehearsed prompts. */
  readonly tokensPerCharacter: number;
  readonly cachedShare: number;
  readonly outputTokens: number;
  /** Absent where the calls may have queued for flex or in a batch. */
  readonly seconds?: number;
}

/** One player's average question, re-asks included. */
export interface Forecast {
  readonly inputTokens: number;
  readonly cachedTokens: number;
  readonly cacheWriteTokens?: number;
  readonly outputTokens: number;
  readonly tries: number;
  readonly seconds: number;
}

/** Whether the player runs on the user's own machine, where calls take turns. */
export function isLocal(spec: PlayerSpec): boolean {
  return isModel(spec) && (isEmbedded(spec) || hostedBy(spec)?.name === "ollama");
}

/** The share of a provider's rate limit that one question uses up, in seconds. */
export function admissionSeconds(spec: PlayerSpec, { tries, inputTokens }: Forecast, which: Case): number {
  if (!isModel(spec) || isLocal(spec)) return 0;
  const byCalls = 1 / ASSUMED.callsPerSecond[which];
  const allowance = hostedBy(spec)?.provider.tokensPerMinute;
  if (!allowance) return byCalls;
  const tokensPerMinute = { low: allowance.highest, likely: allowance.middle, high: allowance.lowest }[which];
  const tokens = inputTokens + tries * outputLimit(spec);
  return Math.max(byCalls, (60 * tokens) / (tokensPerMinute * ASSUMED.allowanceUsed[which]));
}

export function forecast(spec: PlayerSpec, load: PlayerLoad, which: Case, measured?: Measured): Forecast {
  const question = atStandardTier(spec, load, which, measured);
  if (!isModel(spec)) return question;
  const batch = spec.batch ? batchOfferFor(spec)?.seconds : undefined;
  if (batch) return { ...question, seconds: { low: batch.quick, likely: batch.usual, high: batch.longest }[which] };
  const queued = usesFlex(spec) ? question.tries * ASSUMED.flexSeconds[which] : 0;
  return { ...question, seconds: question.seconds + queued };
}

function atStandardTier(spec: PlayerSpec, load: PlayerLoad, which: Case, measured?: Measured): Forecast {
  if (measured) {
    const spread = ASSUMED.spread[which];
    const inputTokens = (spread * measured.tokensPerCharacter * (load.fixedInput + load.echoedInput)) / load.calls;
    const { tries, cachedShare, outputTokens, seconds } = measured;
    return {
      tries,
      inputTokens,
      cachedTokens: cachedShare * inputTokens,
      outputTokens: spread * outputTokens,
      seconds: seconds === undefined ? atStandardTier(spec, load, which).seconds : spread * seconds,
    };
  }
  const tries = ASSUMED.tries[which];
  if (!isModel(spec))
    return { tries, inputTokens: 0, cachedTokens: 0, outputTokens: 0, seconds: ASSUMED.agentSeconds[which] };
  const wordiness = ASSUMED.wordiness[which];
  const tokens = (characters: number) => characters / load.calls / ASSUMED.charactersPerToken[which];
  // Some providers bill the schema as input, and some cache the start of a long prompt: each bounds one end.
  const input = tokens(load.fixedInput + wordiness * load.echoedInput + (which === "high" ? load.schemas : 0));
  const cached = which === "low" && input > CACHED_FROM_TOKENS ? 0.7 * input : 0;
  const reasoning = thinks(fitSettings(spec).spec) ? ASSUMED.reasoningTokens[which] : 0;
  const output = Math.min(outputLimit(spec), tokens(wordiness * load.output) + reasoning);
  const hosted = ASSUMED.secondsToStart[which] + output / ASSUMED.tokensPerSecond[which];
  const seconds = tries * (isLocal(spec) ? ASSUMED.localSeconds[which] : hosted);
  return { tries, inputTokens: tries * input, cachedTokens: cached, outputTokens: tries * output, seconds };
}

/** NaN where the price is unknown, so that no sum can pass it off as zero. */
export function costOf(pricing: Pricing, question: Forecast): number {
  switch (pricing.kind) {
    case "free":
      return 0;
    case "per-call":
      return pricing.usd * question.tries;
    case "per-token":
      return pricing.cost(question);
    case "unknown":
      return Number.NaN;
  }
}
