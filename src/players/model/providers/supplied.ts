import type {
  LanguageModelV2,
  LanguageModelV2CallOptions,
  LanguageModelV3,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { InputError } from "../../../kernel/errors.ts";
import { pick } from "../../../kernel/json.ts";
import type { ModelSpec } from "../../spec.ts";
import type { Generate, Generated } from "./adapter.ts";
import { withChatExtras, withStatedCost } from "./chat-format.ts";
import { withModelVersion } from "./dialects.ts";

/** An AI SDK model that a program built itself, with its own key and address. */
export function connectSupplied(player: string, spec: ModelSpec, model: unknown): Generate {
  if (model === undefined) {
    throw new InputError(`Player "${player}" is a model that a program supplied. Run it from that program.`);
  }
  const version = pick(model, "specificationVersion");
  if (version !== "v2" && version !== "v3" && version !== "v4") {
    throw new InputError(`Player "${player}" must be an AI SDK language model of specification v2, v3 or v4.`);
  }
  return async (given) => {
    const options = { ...given, providerOptions: spec.providerOptions as SharedV3ProviderOptions | undefined };
    // For a prompt of plain text, v4 is the same as v3.
    const result =
      version === "v2"
        ? fromVersion2(await (model as LanguageModelV2).doGenerate(options as LanguageModelV2CallOptions))
        : await (model as LanguageModelV3).doGenerate(options);
    // Any provider may stand behind it.
    return withModelVersion(withStatedCost(withChatExtras(result)));
  };
}

function fromVersion2(result: Awaited<ReturnType<LanguageModelV2["doGenerate"]>>): Generated {
  const { finishReason, usage, request, response } = result;
  return {
    content: result.content.flatMap((part) =>
      part.type === "text" || part.type === "reasoning" ? [{ type: part.type, text: part.text }] : [],
    ),
    finishReason: { unified: finishReason === "unknown" ? "other" : finishReason, raw: undefined },
    usage: {
      inputTokens: { total: usage.inputTokens, cacheRead: usage.cachedInputTokens },
      outputTokens: { total: usage.outputTokens, reasoning: usage.reasoningTokens },
    },
    totalTokens: usage.totalTokens,
    warnings: result.warnings.map((warning) =>
      warning.type === "unsupported-setting"
        ? { type: "unsupported", feature: String(warning.setting), details: warning.details }
        : { type: "other", message: warning.type === "other" ? warning.message : warning.type },
    ),
    request,
    response,
  };
}
