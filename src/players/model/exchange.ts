import type { LanguageModelV3CallOptions, SharedV3Warning } from "@ai-sdk/provider";
import { type CallWarning, recordWarnings } from "../../kernel/call-warnings.ts";
import type { JsonObject } from "../../kernel/json.ts";
import { type CallRequest, type Exchange, NO_TOKENS } from "../../kernel/player.ts";
import { type Failure, MAX_REPLY_BYTES, tooLarge } from "../calling/failure.ts";
import { problemOf } from "../calling/refusal.ts";
import type { Secrets } from "../calling/secrets.ts";
import type { ModelSpec } from "../spec.ts";
import { isSentInLines } from "./caching/blocks.ts";
import { finishOf } from "./finish.ts";
import type { BilledTokens, Pricing } from "./prices.ts";
import type { Generated } from "./providers/adapter.ts";
import { readReply } from "./reading/read-reply.ts";
import { decodingOf, IN_LINES, sentSettings } from "./sent-settings.ts";
import { fitSettings } from "./settings.ts";
import { billedTokens, reachedLimit } from "./tokens.ts";

/** What is known of a call apart from its reply. */
export interface Sent {
  readonly spec: ModelSpec;
  readonly request: CallRequest;
  readonly options: LanguageModelV3CallOptions;
  readonly pricing: Pricing;
  readonly worstCaseUsd: number | undefined;
  readonly host: string | undefined;
  readonly warnings: readonly CallWarning[];
  readonly latencyMs: number;
  readonly secrets: Secrets;
}

const NO_USAGE: CallWarning = {
  code: "no-usage",
  text: "The server reported no token counts. Any price was charged at the call's worst case.",
};

/** The record of a call that the model answered. */
export function answeredExchange(sent: Sent, result: Generated): Exchange {
  const { request, options, secrets } = sent;
  const text = secrets.fromReply(textOf(result, "text"));
  const reasoning = secrets.fromReply(textOf(result, "reasoning")) || undefined;
  const oversize = Buffer.byteLength(text) > MAX_REPLY_BYTES ? problemOf(tooLarge()) : undefined;
  const finish = finishOf(result, reachedLimit(result, options.maxOutputTokens));
  const settings = sentSettings(result.request?.body, options);
  const { cacheWriteTokens, ...tokens } = billedTokens(result);
  const counted = tokens.inputTokens + tokens.outputTokens > 0;
  // Only a server that was asked for JSON can have held the thinking to it by mistake.
  const reply = { text, finish, reasoning: options.responseFormat && reasoning };
  return {
    prompt: request.question.prompt,
    system: sent.spec.system,
    reply: oversize ? "" : text,
    reasoning,
    finish,
    reading: oversize ?? readReply(reply, request),
    settings,
    decoding: { ...decodingOf(settings), ...(isSentInLines(sent.spec, request) && IN_LINES) },
    model: result.response?.modelId,
    host: result.host ?? sent.host,
    ...recordWarnings([...sent.warnings, ...settingWarnings(sent, result, settings), ...(counted ? [] : [NO_USAGE])]),
    ...tokens,
    ...costOf(sent, counted ? { cacheWriteTokens, tier: result.tier, ...tokens } : undefined, result.billedUsd),
    latencyMs: sent.latencyMs,
  };
}

/** The record of a call that a filter, the context window or the size limit ended. */
export function failedExchange(sent: Sent, failure: Failure): Exchange {
  const reading = problemOf(failure);
  return {
    prompt: sent.request.question.prompt,
    system: sent.spec.system,
    reply: "",
    finish: reading.cause === "filtered" ? "content_filter" : "error",
    reading,
    settings: sentSettings(failure.details.sent, sent.options),
    host: sent.host,
    ...recordWarnings([...sent.warnings, { code: "failure", text: sent.secrets.fromMessage(failure.message) }]),
    ...NO_TOKENS,
    ...costOf(sent, failure.kind === "too-large" ? undefined : NO_TOKENS),
    latencyMs: sent.latencyMs,
  };
}

function textOf({ content }: Generated, type: "text" | "reasoning"): string {
  return content.map((part) => (part.type === type ? part.text : "")).join("");
}

/** @param tokens Undefined when the call was served but its size is unknown. */
function costOf(
  { pricing, worstCaseUsd }: Sent,
  tokens: BilledTokens | undefined,
  billedUsd?: number,
): Pick<Exchange, "costUsd" | "savedUsd"> {
  if (pricing.kind !== "per-token") return { costUsd: billedUsd ?? (pricing.kind === "free" ? 0 : null) };
  if (!tokens) return { costUsd: billedUsd ?? worstCaseUsd ?? null };
  const listed = pricing.cost(tokens);
  if (!tokens.cachedTokens && !tokens.cacheWriteTokens) return { costUsd: billedUsd ?? listed };
  const uncached = pricing.cost({ ...tokens, cachedTokens: 0, cacheWriteTokens: 0 });
  return { costUsd: billedUsd ?? listed, savedUsd: uncached - listed };
}

/** How each setting shows in a request, whatever the provider's format. */
const SIGNS = [
  ["temperature", /"temperature":/],
  ["topP", /"top_?p":/i],
  ["seed", /seed":/],
  ["reasoning", /reasoning|think/i],
] as const;

/** Warns of each setting that we left out or changed, that the SDK did, or that the request lacks with no word. */
function settingWarnings({ spec: written, secrets }: Sent, result: Generated, settings: JsonObject): CallWarning[] {
  const { spec, warnings } = fitSettings(written);
  const told = result.warnings.map(fromSdk).map(({ code, text }) => ({ code, text: secrets.fromMessage(text) }));
  const explained = result.warnings.map((warning) => warning.type !== "other" && warning.feature);
  const wanted = SIGNS.filter(([name]) => spec[name] !== undefined && !explained.includes(name));
  const { model: _model, ...sent } = settings;
  const text = wanted.length > 0 ? JSON.stringify(sent) : "";
  const lacking = wanted
    .filter(([, sign]) => !sign.test(text))
    .map(
      ([name]): CallWarning => ({ code: "setting-ignored", text: `${name} is not supported here, and was not sent` }),
    );
  return [...warnings, ...told, ...lacking];
}

function fromSdk(warning: SharedV3Warning): CallWarning {
  if (warning.type === "other") return { code: "provider", text: warning.message };
  const details = warning.details ? `: ${warning.details}` : "";
  return warning.type === "unsupported"
    ? { code: "setting-ignored", text: `${warning.feature} is not supported${details}` }
    : { code: "setting-changed", text: `${warning.feature} was adapted${details}` };
}
