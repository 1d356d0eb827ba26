import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import type { JSONObject } from "@ai-sdk/provider";
import { isObject, pick } from "../../../kernel/json.ts";
import { ownOptions } from "../provider-options.ts";
import { type Connect, type Link, sdkSettings } from "./adapter.ts";
import { claudeCall, claudeThinking } from "./claude.ts";
import { withoutBounds } from "./dialects.ts";

/** Amazon's Converse API, which takes one format for the models of every maker. */
export const connectBedrock: Connect = (link) => {
  const { spec, modelId } = link;
  const model = createAmazonBedrock(sdkSettings(link))(modelId);
  const isClaude = modelId.includes("anthropic");
  const bedrock = { ...(isClaude ? forClaude(link) : forOthers(link)), ...ownOptions(spec, "bedrock") };
  const fit = isClaude ? claudeCall(link, bedrock.reasoningConfig, false) : undefined;
  return async (options, request, marks) => {
    const fitted = fit?.(options, request, marks) ?? options;
    const result = await model.doGenerate(withoutBounds({ ...fitted, providerOptions: { bedrock } }));
    const tier = pick(result.providerMetadata, "bedrock", "serviceTier", "type");
    return { ...result, tier: typeof tier === "string" ? tier : undefined };
  };
};

function forClaude(link: Link): JSONObject {
  const { thinking, effort } = claudeThinking(link);
  if (!isObject(thinking)) return {};
  // The SDK would send nothing for this, and a model that thinks by default would go on thinking.
  if (thinking.type === "disabled") return { additionalModelRequestFields: { thinking } };
  return { reasoningConfig: { ...thinking, maxReasoningEffort: effort } };
}

function forOthers({ spec: { reasoning } }: Link): JSONObject {
  if (reasoning === undefined || reasoning === "none") return {};
  return { reasoningConfig: { type: "enabled", maxReasoningEffort: reasoning } };
}
