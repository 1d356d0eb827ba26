import { z } from "zod";
import { isObject, parseJson } from "../../kernel/json.ts";
import type { CallRequest } from "../../kernel/player.ts";
import type { Reading } from "../../kernel/question.ts";
import { readReply } from "../model/reading/read-reply.ts";

const count = z.int().min(0).max(1e9).nullish();
const usageSchema = z
  .object({
    inputTokens: count,
    cachedTokens: count,
    outputTokens: count,
    reasoningTokens: count,
    costUsd: z.number().min(0).max(1e6).nullish(),
  })
  .refine((usage) => Object.keys(usage).length > 0);

export interface AgentReply {
  readonly reading: Reading;
  /** What the agent says that the call used. */
  readonly usage?: z.infer<typeof usageSchema>;
  /** Set if it reported something that is no usage. */
  readonly hasBadUsage?: boolean;
}

/** Reads a bare answer, or `{ answer, usage }`. A question's own fields of those names are never taken for the latter. */
export function readAgentReply(text: string, request: CallRequest): AgentReply {
  const value = parseJson(text);
  if (!isObject(value)) return { reading: readValue(value, text, request) };
  const own = request.question.schema.properties ?? {};
  const direct = request.read(value);
  const isWrapped = "answer" in value && !("answer" in direct);
  const reading = isWrapped ? readValue(value.answer, JSON.stringify(value.answer), request) : direct;
  const usage = usageSchema.nullish().safeParse(isWrapped || !("usage" in own) ? value.usage : undefined);
  return { reading, usage: usage.data ?? undefined, hasBadUsage: !usage.success };
}

function readValue(value: unknown, text: string, request: CallRequest): Reading {
  if (isObject(value)) return request.read(value);
  return readReply({ text: typeof value === "string" ? value : text, finish: "stop" }, request);
}
