import type { z } from "zod";
import { looseName } from "./errors.ts";
import { isObject, type Json } from "./json.ts";
import type { QuestionKind, Reading } from "./question.ts";
import { describeType } from "./reply-format.ts";
import { type JsonSchema, nonNull, toJsonSchema } from "./schema.ts";
import { DEFAULT_VOICE, type Voice } from "./wordings/voice.ts";

/** Checks a candidate answer against the question's schema, and then against the state. */
export function readAnswer<View, Answer>(kind: QuestionKind<View, Answer>, view: View, candidate: unknown): Reading {
  const schema = toJsonSchema(kind.answer);
  const parsed = kind.answer.safeParse(respell(kind.aliases ? aliased(candidate, kind.aliases) : candidate, schema));
  const reason = parsed.success
    ? kind.check?.(parsed.data, view)
    : explain(parsed.error, schema, kind.voice ?? DEFAULT_VOICE);
  return reason === undefined ? { answer: parsed.data as Json } : { cause: "unreadable", reason };
}

function aliased(value: unknown, aliases: Readonly<Record<string, string>>): unknown {
  if (Array.isArray(value)) return value.map((item) => aliased(item, aliases));
  if (!isObject(value)) return value;
  const nameOf = (key: string) => (Object.hasOwn(aliases, key) && aliases[key]) || key;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [nameOf(key), aliased(inner, aliases)]));
}

/** Mends spelling only: the case of keys and options, and numbers or booleans in quotes. It never supplies a value. */
function respell(value: unknown, schema: JsonSchema): unknown {
  if (value === null) return null;
  if (schema.anyOf) {
    const [only, ...others] = schema.anyOf.filter((option) => option.type !== "null");
    return only && others.length === 0 ? respell(value, only) : value;
  }
  if (Array.isArray(value)) return value.map((item) => respell(item, schema.items ?? {}));
  if (isObject(value)) return schema.properties ? respellFields(value, schema.properties) : value;
  if (typeof value !== "string" || (schema.enum ? schema.enum.includes(value) : schema.type === "string")) return value;

  const plain = value.normalize("NFKC").trim().toLowerCase();
  if (schema.enum) {
    const options = schema.enum.filter((option) => sameOption(option, plain));
    return options.length === 1 ? options[0] : value;
  }
  if (schema.type === "integer" || schema.type === "number")
    return /^[+-]?\d+(\.\d+)?$/.test(plain) ? Number(plain) : value;
  if (schema.type === "boolean" && (plain === "true" || plain === "false")) return plain === "true";
  return value;
}

function sameOption(option: string | number, plain: string): boolean {
  // A hyphen before a digit is a sign or a range, so only names are compared loosely.
  return /\d/.test(plain) ? String(option).toLowerCase() === plain : looseName(String(option)) === looseName(plain);
}

/** Stands for a field that a reply gives twice with different values. No schema accepts it. */
const CONTRADICTED = Symbol("contradicted");

function respellFields(value: Record<string, unknown>, fields: Readonly<Record<string, JsonSchema>>): unknown {
  const mended: Record<string, unknown> = {};
  for (const [key, inner] of Object.entries(value)) {
    const name = Object.hasOwn(fields, key)
      ? key
      : Object.keys(fields).find((field) => looseName(field) === looseName(key));
    if (name === undefined) continue;
    const read = respell(inner, fields[name] ?? {});
    const agrees = !Object.hasOwn(mended, name) || JSON.stringify(mended[name]) === JSON.stringify(read);
    mended[name] = agrees ? read : CONTRADICTED;
  }
  return mended;
}

function explain(error: z.ZodError, schema: JsonSchema, voice: Voice): string {
  const sentences = error.issues.slice(0, 3).map(({ path, code, message }) => {
    if (path.length === 0) return code === "custom" ? message : voice.say("problem.notObject");
    const field = path.reduce<JsonSchema | undefined>(childOf, schema);
    const name = path.join(".");
    const wrongSize = field?.type !== "integer" && field?.type !== "number" && code.startsWith("too_");
    return field && code !== "custom" && !wrongSize
      ? voice.say("problem.wrongField", { name, type: describeType(field, voice) })
      : voice.say("problem.otherField", { name, message });
  });
  return sentences.join(" ");
}

function childOf(schema: JsonSchema | undefined, key: PropertyKey): JsonSchema | undefined {
  const shape = schema && nonNull(schema);
  return typeof key === "number" ? shape?.items : shape?.properties?.[String(key)];
}
