import { createAnthropic } from "@ai-sdk/anthropic";
import { getModelCapabilities } from "@ai-sdk/anthropic/internal";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import { ownOptions } from "../provider-options.ts";
import { type Connect, type Generate, type Link, sdkSettings, withPath } from "./adapter.ts";
import { claudeCall, claudeThinking } from "./claude.ts";
import { withoutBounds } from "./dialects.ts";

export const connectAnthropic: Connect = (link) => {
  const model = createAnthropic(sdkSettings(withPath(link, "/v1")))(link.modelId);
  return anthropicMessages(link, model, getModelCapabilities(link.modelId).supportsStructuredOutput);
};

export function anthropicMessages(link: Link, model: LanguageModelV3, takesSchemas: boolean): Generate {
  const anthropic = { ...claudeThinking(link), ...ownOptions(link.spec, "anthropic") };
  const fit = claudeCall(link, anthropic.thinking, takesSchemas);
  return (...call) => model.doGenerate(withoutBounds({ ...fit(...call), providerOptions: { anthropic } }));
}
