import { z } from "zod";
import { memoised } from "./collections.ts";
import { looseName } from "./errors.ts";
import { isObject } from "./json.ts";
import type { Voice } from "./wordings/voice.ts";

/** The part of JSON Schema that answers use. Objects are closed and every field is required, as providers demand. */
export interface JsonSchema {
  readonly type?: "object" | "array" | "string" | "integer" | "number" | "boolean" | "null";
  readonly description?: string;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: boolean;
  readonly items?: JsonSchema;
  readonly enum?: readonly (string | number)[];
  readonly anyOf?: readonly JsonSchema[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
}

/** What a field holds when it is not null. Of several forms, the first. */
export function nonNull(schema: JsonSchema): JsonSchema {
  return schema.anyOf?.find((form) => form.type !== "null") ?? schema;
}

/** A nullable field may bear its description on its first form. */
export function descriptionOf({ description, anyOf }: JsonSchema): string | undefined {
  return description ?? anyOf?.[0]?.description;
}

/** A free-text field. A reply that leaves it out still holds a move, so it reads as empty. */
export function textField(description: string) {
  return z.preprocess((value) => value ?? "", z.string()).describe(description);
}

/** True or false, where absence means false. */
export function flagField(description: string) {
  return z.preprocess((value) => value ?? false, z.boolean()).describe(description);
}

/** A list whose absence means that it is empty. */
export function listField<Item extends z.ZodType>(item: Item, description: string) {
  return z.preprocess((value) => value ?? [], z.array(item)).describe(description);
}

/** A seat's number, which a reply may write as `4`, `"4"`, `"Agent 4"`, or as the voice names that seat. */
export function seatField(description: string, voice?: Voice) {
  const read = (value: unknown) => {
    if (typeof value !== "string") return value;
    const seat = Number(/\d+/.exec(value)?.[0]);
    const isNamed = voice !== undefined && looseName(voice.seat(seat)) === looseName(value);
    return isNamed || /^\s*(?:agent|seat)?[\s_#-]*\d+\s*$/i.test(value) ? seat : value;
  };
  return z.preprocess(read, z.int()).describe(description);
}

export const toJsonSchema = memoised((answer: z.ZodType): JsonSchema => {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(answer, { io: "output", override: tidy });
  return JSON.parse(JSON.stringify(rest), (_key, node: unknown) => withOneType(node)) as JsonSchema;
});

export const schemaText = memoised((schema: JsonSchema): string => JSON.stringify(schema));

/** Removes what strict providers reject, or what says nothing. */
function tidy({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.default;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.const !== undefined && jsonSchema.const !== null) {
    jsonSchema.enum = [jsonSchema.const];
    delete jsonSchema.const;
  }
}

/** Writes a list of types, as in a nullable field, as `anyOf`, so that there is one way to say it. */
function withOneType(node: unknown): unknown {
  if (!isObject(node) || !Array.isArray(node.type)) return node;
  const { type: types, ...rest } = node;
  return { ...rest, anyOf: types.map((type) => ({ type })) };
}
