/** The market's answers are declared with plain names, users' mechanisms' too. Labels and order are laid over them. */

import { z } from "zod";
import { mapValues } from "../../../kernel/collections.ts";
import { matchName } from "../../../kernel/errors.ts";
import { isObject } from "../../../kernel/json.ts";
import { type JsonSchema, schemaText, toJsonSchema } from "../../../kernel/schema.ts";
import type { Voice } from "../../../kernel/wordings/voice.ts";
import { GOODS } from "../rules/goods.ts";

const plainSchemas = new WeakMap<JsonSchema, JsonSchema>();

/** An answer whose schema lists its options as the voice does, and which reads a label as its plain name. */
export function voicedAnswer<Answer>(answer: z.ZodType<Answer>, voice: Voice): z.ZodType<Answer> {
  const plain = toJsonSchema(answer);
  const shown = shownSchema(plain, voice);
  if (schemaText(shown) === schemaText(plain)) return answer;
  const voiced = z.preprocess((value) => unlabelled(value, plain, voice), answer).meta({ ...shown });
  plainSchemas.set(toJsonSchema(voiced), plain);
  return voiced;
}

/** A question's schema as it was declared, for a strategy whose draws must not depend on labels or order. */
export function plainSchema(schema: JsonSchema): JsonSchema {
  return plainSchemas.get(schema) ?? schema;
}

function shownSchema(schema: JsonSchema, voice: Voice): JsonSchema {
  const { description, enum: options, items, anyOf, properties } = schema;
  const shown = (inner: JsonSchema) => shownSchema(inner, voice);
  const label = (option: string | number) => (typeof option === "string" ? voice.label(option) : option);
  return {
    ...schema,
    ...(description && { description: voice.relabel(description) }),
    ...(options && String(options) !== String(GOODS) && { enum: voice.ordered(options).map(label) }),
    ...(items && { items: shown(items) }),
    ...(anyOf && { anyOf: anyOf.map(shown) }),
    ...(properties && { properties: mapValues(properties, shown) }),
  };
}

function unlabelled(value: unknown, schema: JsonSchema | undefined, voice: Voice): unknown {
  if (schema?.anyOf) return schema.anyOf.reduce((read: unknown, form) => unlabelled(read, form, voice), value);
  if (Array.isArray(value)) return value.map((item) => unlabelled(item, schema?.items, voice));
  if (isObject(value)) return mapValues(value, (inner, name) => unlabelled(inner, schema?.properties?.[name], voice));
  if (typeof value !== "string") return value;
  const names = schema?.enum?.filter((option) => typeof option === "string") ?? [];
  return names.find((name) => voice.label(name) === value) ?? matchName(value, names) ?? value;
}
