import type { JSONObject, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { isObject, parseJson, pick } from "../../../kernel/json.ts";
import { Failure } from "../../calling/failure.ts";
import type { HttpReply } from "../../calling/http-failure.ts";
import { ownOptions } from "../provider-options.ts";
import { type Connect, type Generate, type Generated, jsonHeaders, type Link, messagesOf, urlOf } from "./adapter.ts";
import { fieldsOf, textOf, withChatExtras } from "./chat-format.ts";

/** Any server that speaks OpenAI's chat format. */
export const connectCompatible: Connect = (link) =>
  chatCompletions(link, { reasoning_effort: link.spec.reasoning, ...ownOptions(link.spec, "together") });

/**
 * Speaks the chat format directly. These are the servers that answer thousands of calls a minute, and there the AI SDK's
 * adapter took a fifth of a run's CPU time.
 */
export function chatCompletions(link: Link, extraBody: JSONObject): Generate {
  const { spec, modelId, apiKey, send } = link;
  const url = urlOf(link, "/chat/completions");
  const headers = jsonHeaders(apiKey);
  let limitField = "max_tokens";

  return async (options, request) => {
    const tried = limitField;
    const sent = {
      model: modelId,
      [tried]: options.maxOutputTokens,
      temperature: options.temperature,
      top_p: options.topP,
      seed: options.seed,
      response_format: formatOf(options),
      messages: messagesOf(spec, request),
      // Some gateways stream unless they are told not to.
      stream: false,
      ...extraBody,
    };
    try {
      const reply = await send({ url, headers, body: JSON.stringify(sent), signal: options.abortSignal });
      return withChatExtras(generated(reply, sent));
    } catch (error) {
      // A proxy for OpenAI's reasoning models wants the limit under its newer name.
      const renamed = error instanceof Failure && /use .?max_completion_tokens/i.test(error.message);
      if (!renamed || tried !== "max_tokens") throw error;
      limitField = "max_completion_tokens";
      throw new Failure("transient", error.message);
    }
  };
}

function formatOf({ responseFormat }: LanguageModelV3CallOptions) {
  if (responseFormat?.type !== "json") return undefined;
  const { schema, name } = responseFormat;
  return schema ? { type: "json_schema", json_schema: { name, strict: true, schema } } : { type: "json_object" };
}

/** Servers differ in what they leave out, and a paid reply is never thrown away for that. */
function generated({ text: reply, headers }: HttpReply, sent: object): Generated {
  const body = parseJson(reply);
  const message = pick(body, "choices", 0, "message");
  if (!isObject(message)) throw new Failure("transient", `not a chat completion: ${reply}`, { maybeBilled: true });
  const { text, tokens } = fieldsOf(body);
  return {
    content: [{ type: "text", text: textOf(message.content) + textOf(message.refusal) }],
    finishReason: { unified: "other", raw: text("choices", 0, "finish_reason") },
    usage: {
      inputTokens: { total: tokens("prompt_tokens"), cacheRead: tokens("prompt_tokens_details", "cached_tokens") },
      outputTokens: {
        total: tokens("completion_tokens"),
        reasoning: tokens("completion_tokens_details", "reasoning_tokens"),
      },
    },
    warnings: [],
    request: { body: sent },
    response: { modelId: text("model"), headers: headers as Record<string, string>, body },
  };
}
