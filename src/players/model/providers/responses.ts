import type { JSONObject, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { parseJson, pick } from "../../../kernel/json.ts";
import { Failure } from "../../calling/failure.ts";
import type { HttpReply } from "../../calling/http-failure.ts";
import { ownOptions } from "../provider-options.ts";
import {
  type Connect,
  cacheKey,
  type Generate,
  type Generated,
  jsonHeaders,
  type Link,
  urlOf,
  withPath,
} from "./adapter.ts";
import { openAiCacheOptions, openAiMessages } from "./cache-marks.ts";
import { fieldsOf, textOf } from "./chat-format.ts";
import { withoutBounds } from "./dialects.ts";

/** Any server that speaks OpenAI's Responses API. */
export const connectResponses: Connect = (link) => responses(link, ownOptions(link.spec, "openai"));

export const connectOpenAiResponses: Connect = (link) => (options, request, marks) => {
  const extraBody = { prompt_cache_key: cacheKey(link.spec, request), ...ownOptions(link.spec, "openai") };
  return responses(link, extraBody)(options, request, marks);
};

export const connectAzureResponses: Connect = (link) => {
  const baseUrl = withPath(link, "/openai/v1").baseUrl.replace(/(?<=\.azure\.com\/openai)$/, "/v1");
  const headers = { "content-type": "application/json", "api-key": link.apiKey ?? "" };
  const generate = responses({ ...link, baseUrl }, ownOptions(link.spec, "azure"), headers);
  return (options, request, marks) => generate(withoutBounds(options), request, marks);
};

/** Speaks the format directly: the AI SDK drops settings by the model's name, and rejects a reply that lacks any field. */
function responses(link: Link, extraBody: JSONObject, headers = jsonHeaders(link.apiKey)): Generate {
  const { spec, modelId, send } = link;
  const url = urlOf(link, "/responses");
  return async (options, request, marks) => {
    const sent = {
      model: modelId,
      max_output_tokens: options.maxOutputTokens,
      temperature: options.temperature,
      top_p: options.topP,
      reasoning: spec.reasoning && { effort: spec.reasoning },
      text: formatOf(options),
      input: openAiMessages(spec, "input_text", request, marks),
      prompt_cache_options: openAiCacheOptions(spec),
      // Otherwise the provider keeps every prompt and reply.
      store: false,
      stream: false,
      ...extraBody,
    };
    return generated(await send({ url, headers, body: JSON.stringify(sent), signal: options.abortSignal }), sent);
  };
}

function formatOf({ responseFormat }: LanguageModelV3CallOptions) {
  if (responseFormat?.type !== "json") return undefined;
  const { schema, name } = responseFormat;
  return { format: schema ? { type: "json_schema", name, strict: true, schema } : { type: "json_object" } };
}

function generated({ text: reply, headers }: HttpReply, sent: object): Generated {
  const body = parseJson(reply);
  const output = pick(body, "output");
  if (!Array.isArray(output)) {
    throw new Failure("transient", `not a reply of the Responses API: ${reply}`, { maybeBilled: true });
  }
  // A model may announce what it is about to do, in a message of its own.
  const parts = output
    .filter((item) => pick(item, "phase") !== "commentary")
    .flatMap((item) => [pick(item, "summary"), pick(item, "content")].flat());
  const said = (type: string, field = "text") =>
    parts.flatMap((part) => (pick(part, "type") === type ? [textOf(pick(part, field))] : []));
  const refusals = said("refusal", "refusal");
  const { text, tokens } = fieldsOf(body);
  const status = text("status") ?? "completed";
  return {
    content: [
      { type: "reasoning", text: [...said("summary_text"), ...said("reasoning_text")].join("\n\n") },
      { type: "text", text: [...said("output_text"), ...refusals].join("") },
    ],
    finishReason: {
      unified: status === "completed" ? "stop" : status === "incomplete" ? "length" : "error",
      raw: status,
    },
    otherFinishes: [text("incomplete_details", "reason") ?? "", ...refusals.map(() => "refusal")],
    usage: {
      inputTokens: {
        total: tokens("input_tokens"),
        cacheRead: tokens("input_tokens_details", "cached_tokens"),
        cacheWrite: tokens("input_tokens_details", "cache_write_tokens"),
      },
      outputTokens: { total: tokens("output_tokens"), reasoning: tokens("output_tokens_details", "reasoning_tokens") },
    },
    totalTokens: tokens("total_tokens"),
    tier: text("service_tier"),
    warnings: [],
    request: { body: sent },
    response: { modelId: text("model"), headers: headers as Record<string, string>, body },
  };
}
