/** What Claude takes, whoever hosts it. */

import type { JSONObject, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { InputError } from "../../../kernel/errors.ts";
import { pick } from "../../../kernel/json.ts";
import type { CallRequest } from "../../../kernel/player.ts";
import type { Marks } from "../caching/blocks.ts";
import { generationOf, thinks } from "../generations.ts";
import { type Link, THINKING_TOKENS } from "./adapter.ts";
import { claudePrompt } from "./cache-marks.ts";

const LEAST_BUDGET = 1024;

export function claudeThinking({ spec, outputLimit }: Link): JSONObject {
  const { reasoning } = spec;
  if (reasoning === undefined) return {};
  if (reasoning === "none") return { thinking: { type: "disabled" } };
  if (generationOf(spec.model).control === "budget") {
    const budgetTokens = Math.max(LEAST_BUDGET, Math.min(THINKING_TOKENS[reasoning], Math.floor(outputLimit * 0.75)));
    return { thinking: { type: "enabled", budgetTokens } };
  }
  return { thinking: { type: "adaptive", display: "summarized" }, effort: reasoning };
}

/**
 * Fits a call to Claude's thinking options, whose budget must leave room for an answer.
 * @param takesSchemas If not, the model is held to a schema by a forced tool call, which cannot be combined with thinking.
 */
export function claudeCall({ spec, outputLimit }: Link, thinking: unknown, takesSchemas: boolean) {
  const budget = pick(thinking, "type") === "enabled" ? Number(pick(thinking, "budgetTokens") ?? LEAST_BUDGET) : 0;
  if (!(budget < outputLimit)) {
    throw new InputError(`${spec.model} may think for ${budget} tokens, so maxTokens must be more than that.`);
  }
  const schemaless = !takesSchemas && (budget > 0 || thinks(spec));
  return (options: LanguageModelV3CallOptions, request: CallRequest, marks?: Marks): LanguageModelV3CallOptions => ({
    ...options,
    ...(schemaless && { responseFormat: undefined }),
    prompt: claudePrompt(spec, options.prompt, request, marks),
    // The SDK adds the budget to the limit, which must cover both.
    maxOutputTokens: Math.max(1, (options.maxOutputTokens ?? 0) - budget),
  });
}
