import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { isObject, pick } from "../../../kernel/json.ts";
import type { Generated } from "./adapter.ts";

const BOUNDS = new Set([
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "minItems",
  "maxItems",
  "minLength",
  "maxLength",
]);

/** For providers that reject a schema with bounds. The prompt still states them, and reading still checks them. */
export function withoutBounds(options: LanguageModelV3CallOptions): LanguageModelV3CallOptions {
  const format = options.responseFormat;
  if (format?.type !== "json" || !format.schema) return options;
  // A field that is itself called "minimum" holds a schema and not a number, so it stays.
  const unbound = (key: string, value: unknown) => (BOUNDS.has(key) && !isObject(value) ? undefined : value);
  return { ...options, responseFormat: { ...format, schema: JSON.parse(JSON.stringify(format.schema, unbound)) } };
}

/** Gemini names the model that answered in a field which its SDK does not read. */
export function withModelVersion(result: Generated): Generated {
  const modelId = pick(result.response?.body, "modelVersion");
  return typeof modelId === "string" ? { ...result, response: { ...result.response, modelId } } : result;
}
