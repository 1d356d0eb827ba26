import type { JSONSchema7, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { getOrInsert, memoised } from "../../kernel/collections.ts";
import { messageOf } from "../../kernel/errors.ts";
import { pick } from "../../kernel/json.ts";
import type { CallContext, CalledPlayer, CallRequest, Exchange } from "../../kernel/player.ts";
import { deriveSeed } from "../../kernel/random.ts";
import { schemaText } from "../../kernel/schema.ts";
import type { Request } from "../calling/channel.ts";
import { connectionFailure } from "../calling/connection-failure.ts";
import type { Endpoint } from "../calling/endpoint.ts";
import { Failure } from "../calling/failure.ts";
import { failureIn } from "../calling/http-failure.ts";
import type { ReplyHeaders } from "../calling/limit-headers.ts";
import type { Network } from "../calling/network.ts";
import type { ModelSpec, Supplied } from "../spec.ts";
import type { Marks } from "./caching/blocks.ts";
import { promptCache, type UseCache } from "./caching/prompt-cache.ts";
import { type Connection, connect } from "./connection.ts";
import { controlRequest, withControl } from "./control.ts";
import { answeredExchange, failedExchange, type Sent } from "./exchange.ts";
import { Fallback, FormatSupport } from "./fallback.ts";
import { finishOf } from "./finish.ts";
import { InputBound } from "./input-bound.ts";
import { modelPrice, type Pricing } from "./prices.ts";
import type { Generated } from "./providers/adapter.ts";
import { diagnoseAny } from "./providers.ts";

const formatsOf = memoised((_: Endpoint) => new FormatSupport());

interface Model extends Connection {
  readonly spec: ModelSpec;
  readonly pricing: Pricing;
  readonly formats: FormatSupport;
  readonly inputBound: InputBound;
  readonly useCache: UseCache;
}

/** Plays a model that is reached over HTTP, or that a program supplied. */
export async function modelCaller(
  name: string,
  spec: ModelSpec,
  network: Network,
  supplied?: Supplied,
): Promise<CalledPlayer["call"]> {
  const pricing = await modelPrice(spec, network.env);
  const connection = await connect(name, spec, pricing, network, supplied);
  const model = {
    ...connection,
    spec,
    pricing,
    formats: formatsOf(connection.endpoint),
    inputBound: new InputBound(spec),
    useCache: promptCache(spec, network.clock),
  };
  return (request, context) => call(model, request, context);
}

async function call(model: Model, request: CallRequest, context: CallContext): Promise<Exchange> {
  const { spec, pricing, endpoint, caller, host, formats, inputBound } = model;
  const fallback = new Fallback(spec, schemaText(request.question.schema), formats);
  // The bound moves as other calls are billed, and a reply with no token counts must be charged what was held for it.
  const bounds = new Map<CallRequest, number>();
  const worstCaseOf = (asked: CallRequest) => {
    if (pricing.kind !== "per-token") return undefined;
    const inputTokens = getOrInsert(bounds, asked, () => inputBound.of(asked));
    return pricing.worstCase(inputTokens, fallback.outputLimit);
  };
  let control: CallRequest | undefined;
  const controlOf = () => {
    control ??= controlRequest(request);
    return control;
  };
  const requestOf = (asked: CallRequest, marks?: Marks): Request<Generated> => ({
    caller,
    worstCaseUsd: () => worstCaseOf(asked),
    send: (abortSignal) => generate(model, { abortSignal, ...callOptions(spec, asked, fallback) }, asked, marks),
    headersOf: (result) => result.response?.headers,
  });

  const reply = await model.useCache(request, context, (marks) =>
    endpoint.send(
      {
        fallBack: (refusal) => fallback.ease(refusal),
        control: () => requestOf(controlOf()),
        ...requestOf(request, marks),
      },
      context,
    ),
  );

  const sentOf = (asked: CallRequest): Sent => ({
    spec,
    request: asked,
    options: callOptions(spec, asked, fallback),
    pricing,
    worstCaseUsd: worstCaseOf(asked),
    host,
    warnings: fallback.warnings,
    latencyMs: reply.latencyMs,
    secrets: caller.secrets,
  });
  if ("result" in reply) fallback.worked();
  const exchange =
    "result" in reply
      ? answeredExchange(sentOf(request), reply.result)
      : failedExchange(sentOf(request), reply.failure);
  if (fallback.format === "json_schema") inputBound.learn(request, exchange.inputTokens);
  return reply.controls.map((result) => answeredExchange(sentOf(controlOf()), result)).reduce(withControl, exchange);
}

export function callOptions(
  spec: ModelSpec,
  { question, attempt }: CallRequest,
  fallback: Fallback,
): LanguageModelV3CallOptions {
  const schema = fallback.format === "json_schema" ? (question.schema as JSONSchema7) : undefined;
  return {
    prompt: [
      ...(spec.system ? [{ role: "system" as const, content: spec.system }] : []),
      { role: "user", content: [{ type: "text", text: question.prompt }] },
    ],
    maxOutputTokens: fallback.outputLimit,
    temperature: spec.temperature,
    topP: spec.topP,
    // One seed for every call would make trials with the same first prompt copies of each other.
    seed: spec.seed === undefined ? undefined : deriveSeed(spec.seed, question.seed, attempt),
    responseFormat: fallback.format === "none" ? undefined : { type: "json", name: "answer", schema },
  };
}

export async function generate(
  model: Pick<Model, "generate">,
  options: LanguageModelV3CallOptions,
  request: CallRequest,
  marks?: Marks,
): Promise<Generated> {
  let result: Generated;
  try {
    result = await model.generate(options, request, marks);
  } catch (error) {
    throw asFailure(error);
  }
  const { unified, raw = unified } = result.finishReason;
  if (finishOf(result) === "error") {
    throw new Failure("transient", `the reply broke off with "${raw}"`, { maybeBilled: true });
  }
  return result;
}

/** Reads the AI SDK's errors by their shape, as a supplied model may bring its own copy of their classes. */
function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const name = String(pick(error, "name"));
  if (/LoadAPIKey/.test(name)) return new Failure("key", messageOf(error));
  if (/InvalidArgument|UnsupportedFunctionality|InvalidPrompt|NoSuchModel|LoadSetting/.test(name)) {
    const cause = pick(error, "cause");
    return new Failure("invalid", messageOf(error) + (cause ? `: ${messageOf(cause)}` : ""));
  }
  const status = pick(error, "statusCode");
  const text = String(pick(error, "responseBody") ?? messageOf(error));
  const headers = (pick(error, "responseHeaders") ?? {}) as ReplyHeaders;
  const sent = pick(error, "requestBodyValues");
  const reported = typeof status === "number" && failureIn({ status, headers, text }, diagnoseAny, sent);
  return reported || connectionFailure(error, true);
}
