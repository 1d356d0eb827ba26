import type { LanguageModelV3CallOptions, LanguageModelV3GenerateResult } from "@ai-sdk/provider";
import { digest } from "../../../kernel/json.ts";
import type { CallRequest } from "../../../kernel/player.ts";
import type { Send } from "../../calling/http.ts";
import type { HttpReply } from "../../calling/http-failure.ts";
import type { ModelSpec } from "../../spec.ts";
import type { Marks } from "../caching/blocks.ts";

/** All that an adapter needs to reach one model. */
export interface Link {
  readonly spec: ModelSpec;
  readonly modelId: string;
  /** With no slash at its end. */
  readonly baseUrl: string;
  readonly apiKey: string | undefined;
  readonly send: Send;
  readonly outputLimit: number;
  /** The dearest host allowed, in dollars for a million tokens. */
  readonly priceCeiling?: { readonly input: number; readonly output: number };
}

/** What is read of the AI SDK's result, and what adapters add to it. */
export interface Generated
  extends Pick<LanguageModelV3GenerateResult, "content" | "finishReason" | "warnings" | "request" | "response"> {
  readonly usage: {
    readonly inputTokens: { readonly total?: number; readonly cacheRead?: number; readonly cacheWrite?: number };
    readonly outputTokens: { readonly total?: number; readonly reasoning?: number };
  };
  /** The server's further words for how the reply ended. */
  readonly otherFinishes?: readonly string[];
  /** The server's own sum of input and output. */
  readonly totalTokens?: number;
  /** The host that a router chose. */
  readonly host?: string;
  /** The service tier that the call was billed at. */
  readonly tier?: string;
  /** What the server says it charged. */
  readonly billedUsd?: number;
}

/** Makes one request, adding what is particular to its provider. */
export type Generate = (
  options: LanguageModelV3CallOptions,
  request: CallRequest,
  marks?: Marks,
) => PromiseLike<Generated>;

export type Connect = (link: Link) => Generate;

/** An SDK that is given no key takes one from the process's environment. This one never leaves the process. */
const NO_KEY = "no-key-is-sent";

/** What every AI SDK provider is created with. */
export function sdkSettings({ baseUrl, apiKey = NO_KEY, send }: Link) {
  const post: typeof fetch = async (url, init) => {
    // The SDKs always pass plain headers and a JSON string.
    const { headers: given, body } = init as { headers: Record<string, string>; body: string };
    const kept = Object.entries(given).filter(([, value]) => !value.endsWith(NO_KEY));
    const headers = Object.fromEntries(kept.map(([name, value]) => [name.toLowerCase(), value]));
    return asResponse(await send({ url: String(url), headers, body, signal: init?.signal ?? undefined }));
  };
  return { baseURL: baseUrl, apiKey, fetch: post };
}

/** The little of a `Response` that the SDKs read. A real one costs CPU by wrapping the text in a web stream. */
function asResponse({ status, headers, text }: HttpReply): Response {
  const chunks = [Buffer.from(text)].values();
  const reader = { read: async () => chunks.next(), cancel: async () => {}, releaseLock: () => {} };
  const response = { ok: true, status, headers: new Map(Object.entries(headers)), body: { getReader: () => reader } };
  return { ...response, text: async () => text } as unknown as Response;
}

export function jsonHeaders(apiKey: string | undefined): Record<string, string> {
  return { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
}

export function messagesOf({ system }: ModelSpec, { question }: CallRequest) {
  return [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: question.prompt }];
}

/** Prompts of one kind in one trial share the longest prefix, and OpenAI sends those with one key to the same cache. */
export function cacheKey({ system = "" }: ModelSpec, { question, sections }: CallRequest): string {
  return digest(system, sections[0]?.text ?? "", question.kind, String(question.trial));
}

/** The path goes before any query that the address has. */
export function urlOf({ baseUrl }: Link, path: string): string {
  return baseUrl.replace(/(\?.*)?$/s, `${path}$1`);
}

/** Adds the usual path to an address that has none, since vendors' own SDKs take their overrides either way. */
export function withPath(link: Link, path: string): Link {
  return new URL(link.baseUrl).pathname === "/" ? { ...link, baseUrl: link.baseUrl + path } : link;
}

/** For models that take a number of thinking tokens and not a level. */
export const THINKING_TOKENS = { none: 0, minimal: 1024, low: 2048, medium: 8192, high: 24_576 } as const;
