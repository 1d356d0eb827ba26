import { pick } from "../../../kernel/json.ts";
import type { ModelSpec } from "../../spec.ts";
import { thinks } from "../generations.ts";
import type { Generated } from "./adapter.ts";

/** The SDK of OpenAI and Azure takes every recent model to be reasoning, and would drop its sampling settings. */
export function openAiReasoning(spec: ModelSpec) {
  return { reasoningEffort: spec.reasoning, forceReasoning: thinks(spec) ? undefined : false };
}

/** Adds what servers of OpenAI's chat format say in a response beyond the usual fields. */
export function withChatExtras(result: Generated): Generated {
  const body = result.response?.body;
  const { text, tokens } = fieldsOf(body);
  const message = (field: string) => text("choices", 0, "message", field);
  const { inputTokens, outputTokens } = result.usage;
  // DeepSeek and Together have names of their own for cache hits.
  const cacheRead = inputTokens.cacheRead || tokens("prompt_cache_hit_tokens") || tokens("cached_tokens");
  const finishes = [text("choices", 0, "native_finish_reason"), message("refusal") && "refusal"];
  const hasThinking = result.content.some(({ type }) => type === "reasoning");
  const thinking = message("reasoning_content") ?? message("reasoning");
  return Object.assign({}, result, {
    content: thinking && !hasThinking ? [{ type: "reasoning", text: thinking }, ...result.content] : result.content,
    usage: {
      inputTokens: { ...inputTokens, cacheRead },
      outputTokens: { ...outputTokens, reasoning: outputTokens.reasoning || tokens("reasoning_tokens") },
    },
    totalTokens: tokens("total_tokens") ?? result.totalTokens,
    otherFinishes: finishes.flatMap((finish) => finish || []),
    host: text("provider"),
    tier: text("service_tier"),
  });
}

export function withStatedCost(result: Generated): Generated {
  return { ...result, billedUsd: statedCost(pick(result.response?.body, "usage")) };
}

/** OpenRouter states what it charged, and apart from that what a host charged to the user's own key. */
export function statedCost(usage: unknown): number | undefined {
  const cost = pick(usage, "cost");
  const upstream = pick(usage, "is_byok") && pick(usage, "cost_details", "upstream_inference_cost");
  if (typeof cost !== "number" || cost < 0) return undefined;
  return cost + (typeof upstream === "number" ? upstream : 0);
}

/** Reads a reply's body by path: a text, or a count under `usage`. One that is absent, empty or 0 is undefined. */
export function fieldsOf(body: unknown) {
  return {
    text: (...path: (string | number)[]) => textOf(pick(body, ...path)) || undefined,
    tokens: (...path: string[]) => Number(pick(body, "usage", ...path)) || undefined,
  };
}

/** Text comes as a string, or from some servers as a list of typed parts. */
export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  return Array.isArray(value)
    ? value.map((part) => (pick(part, "type") === "text" ? textOf(pick(part, "text")) : "")).join("")
    : "";
}
