import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { isObject, type Json, type JsonObject, parseJson, pick } from "../../kernel/json.ts";

/** Where each provider's request holds the prompt or the schema, which a call's record has elsewhere. */
const BULK = new Set(
  "messages input prompt system contents systemInstruction tools toolConfig schema json_schema responseSchema".split(
    " ",
  ),
);

const DECODING = /temperature|top_?[pk]|reasoning|think|effort|max\w*tokens|num_predict/i;

/** Joins the decoding settings of a prompt that is sent in a block for each line, as a model might read that differently. */
export const IN_LINES = { promptBlocks: "lines" } as const;

/** The request's body without its bulk. A supplied model may not show its body, and then what it was given stands in. */
export function sentSettings(body: unknown, options: LanguageModelV3CallOptions): JsonObject {
  const parsed = typeof body === "string" ? parseJson(body) : body;
  return withoutBulk(isObject(parsed) ? parsed : { ...options });
}

function withoutBulk(object: Record<string, unknown>): JsonObject {
  const kept: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(object)) {
    if (value === undefined || BULK.has(key)) continue;
    if (key === "format" && pick(value, "properties")) kept[key] = "schema";
    else kept[key] = isObject(value) ? withoutBulk(value) : value;
  }
  return kept as JsonObject;
}

/** The sent settings that shape a model's answers and are the same in all its calls, by their path in the request. */
export function decodingOf(settings: JsonObject, prefix = ""): JsonObject {
  const decoding: Record<string, Json | undefined> = {};
  for (const [key, value] of Object.entries(settings)) {
    const path = prefix + key;
    if (isObject(value)) Object.assign(decoding, decodingOf(value as JsonObject, `${path}.`));
    else if (DECODING.test(path)) decoding[path] = value;
  }
  return decoding;
}

export function withoutBlocks({ promptBlocks: _byLength, ...decoding }: JsonObject): JsonObject {
  return decoding;
}
