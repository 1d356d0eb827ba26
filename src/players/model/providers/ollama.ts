import { z } from "zod";
import { isObject, parseJson } from "../../../kernel/json.ts";
import { Failure } from "../../calling/failure.ts";
import { generationOf } from "../generations.ts";
import { ownOptions } from "../provider-options.ts";
import { type Connect, type Generated, jsonHeaders, messagesOf } from "./adapter.ts";

/** Ollama's own default, 4,096 on most machines, is less than a long game needs. */
const CONTEXT_SIZE = 16_384;

const chatReply = z.object({
  model: z.string().optional(),
  message: z.object({ content: z.string(), thinking: z.string().optional() }),
  done: z.literal(true),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

/** Uses the native API: the OpenAI-compatible one cannot set the window, and cuts a long prompt unannounced. */
export const connectOllama: Connect = ({ spec, modelId, baseUrl, apiKey, send }) => {
  const url = `${baseUrl.replace(/\/(v1|api)$/, "")}/api/chat`;
  const headers = jsonHeaders(apiKey);
  const { options: ownSampling, ...own } = ownOptions(spec, "ollama");
  const { reasoning, contextSize = CONTEXT_SIZE } = spec;
  const level = generationOf(spec.model).control === "switch" || reasoning;

  return async ({ responseFormat, maxOutputTokens, temperature, topP, seed, abortSignal }, request) => {
    const sampling = { num_ctx: contextSize, num_predict: maxOutputTokens, temperature, top_p: topP, seed };
    const options = { ...sampling, ...(isObject(ownSampling) && ownSampling) };
    const body = JSON.stringify({
      model: modelId,
      messages: messagesOf(spec, request),
      format: responseFormat?.type === "json" ? (responseFormat.schema ?? "json") : undefined,
      think: reasoning && (reasoning === "none" ? false : level),
      stream: false,
      truncate: false,
      shift: false,
      options,
      ...own,
    });
    const { text } = await send({ url, headers, body, signal: abortSignal });
    const reply = chatReply.safeParse(parseJson(text)).data;
    if (!reply) throw new Failure("transient", `not a finished reply from Ollama: ${text}`);
    // Versions that predate `truncate` cut the prompt to fit, which shows as a full window.
    if ((reply.prompt_eval_count ?? 0) >= options.num_ctx - 1) {
      throw new Failure("refused", `The prompt is too long for the window of ${options.num_ctx} tokens.`, {
        sent: body,
      });
    }
    return { ...generated(reply), request: { body } };
  };
};

function generated(reply: z.infer<typeof chatReply>): Generated {
  const { model, message, done_reason, prompt_eval_count, eval_count } = reply;
  return {
    content: [
      { type: "reasoning", text: message.thinking ?? "" },
      { type: "text", text: message.content },
    ],
    finishReason: { unified: done_reason === "length" ? "length" : "stop", raw: done_reason },
    usage: { inputTokens: { total: prompt_eval_count }, outputTokens: { total: eval_count } },
    warnings: [],
    response: { modelId: model },
  };
}
