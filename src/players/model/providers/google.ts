import { createGoogleGenerativeAI } from "@ai-sdk/google";
import type { JSONObject, LanguageModelV3 } from "@ai-sdk/provider";
import { pick } from "../../../kernel/json.ts";
import { generationOf } from "../generations.ts";
import { ownOptions } from "../provider-options.ts";
import { type Connect, type Generate, type Link, sdkSettings, THINKING_TOKENS, withPath } from "./adapter.ts";
import { withModelVersion } from "./dialects.ts";

export const connectGoogle: Connect = (link) =>
  gemini(link, createGoogleGenerativeAI(sdkSettings(withPath(link, "/v1beta")))(link.modelId), "google");

/** @param provider The name that the SDK looks for its options under. */
export function gemini(link: Link, model: LanguageModelV3, provider: string): Generate {
  const providerOptions = { [provider]: { thinkingConfig: thinking(link), ...ownOptions(link.spec, provider) } };
  return async (options) => {
    const result = await model.doGenerate({ ...options, providerOptions });
    const totalTokens = Number(pick(result.usage.raw, "totalTokenCount")) || undefined;
    const tier = pick(result.providerMetadata, provider, "serviceTier");
    return {
      ...withModelVersion(result),
      totalTokens,
      tier: typeof tier === "string" ? tier.toLowerCase() : undefined,
    };
  };
}

function thinking({ spec: { model, reasoning } }: Link): JSONObject | undefined {
  if (reasoning === undefined) return undefined;
  if (reasoning === "none") return { thinkingBudget: 0 };
  const amount =
    generationOf(model).control === "budget"
      ? { thinkingBudget: THINKING_TOKENS[reasoning] }
      : { thinkingLevel: reasoning };
  return { ...amount, includeThoughts: true };
}
