import { mapValues } from "../../../kernel/collections.ts";
import { looseName } from "../../../kernel/errors.ts";
import { isObject, type Json } from "../../../kernel/json.ts";
import type { CallRequest } from "../../../kernel/player.ts";
import type { Problem, Reading } from "../../../kernel/question.ts";
import { type JsonSchema, nonNull } from "../../../kernel/schema.ts";
import { quote } from "../../../kernel/wording.ts";
import { type Piece, parseBare } from "./pieces.ts";

const WRAPPER = /^(?:final)?(?:answer|response|reply|result|output|json|arguments)$/;
const EMPHASIS = /^([*_`]{1,3})([^*`]+)\1$/;

export function unreadable(reason: string): Problem {
  return { cause: "unreadable", reason };
}

export function fieldNames(schema: JsonSchema): string[] {
  return Object.keys(schema.properties ?? {});
}

/** The fields that hold more than words, or all of them if the question asks only for words. */
export function moveNames(schema: JsonSchema): string[] {
  const moves = Object.entries(schema.properties ?? {}).filter(([, field]) => !isWording(field));
  return moves.length > 0 ? moves.map(([name]) => name) : fieldNames(schema);
}

/** Reads one object as an answer. The schema's defaults would accept nearly any object, so it must state a move. */
export function readPiece(piece: Piece, request: CallRequest): Reading {
  const { voice } = request;
  if (!piece.value) return unreadable(voice.say("problem.broken"));
  if (piece.contradicted !== undefined) {
    return unreadable(voice.say("problem.twice", { name: quote(piece.contradicted) }));
  }
  const { schema } = request.question;
  const candidate = unwrap(piece.value, schema);
  const literal = request.read(candidate);
  const reading = "answer" in literal ? literal : request.read(unwrapValues(candidate, schema));
  if (!("answer" in reading)) return reading;

  const given = Object.entries(candidate);
  const givenNames = new Set(given.map(([key]) => looseName(key)));
  const moves = moveNames(schema);
  const absent = moves.filter((name) => !givenNames.has(looseName(name)));
  // A list under a wrong name would otherwise be read as an empty list under the right one.
  const misnamed = () => given.some(([key, value]) => !isField(key, schema) && holdsItems(value));
  if (absent.length > 0 && (absent.length === moves.length || misnamed())) {
    return unreadable(voice.say("problem.lacksFields", { names: voice.list(absent.map(quote)) }));
  }
  return reading;
}

function holdsItems(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function isField(key: string, schema: JsonSchema): boolean {
  const wanted = looseName(key);
  return fieldNames(schema).some((name) => looseName(name) === wanted);
}

function unwrap(value: Record<string, unknown>, schema: JsonSchema): Record<string, unknown> {
  const [only, ...others] = Object.entries(value);
  if (!only || others.length > 0) return value;
  const [key, inner] = only;
  const content = decoded(inner);
  return isObject(content) && WRAPPER.test(looseName(key)) && !isField(key, schema) ? content : value;
}

/** Takes values out of the text that they were sent in: a list written as JSON, or an option in emphasis. */
function unwrapValues(value: unknown, schema: JsonSchema | undefined): unknown {
  if (!schema) return value;
  const { type, items, properties, enum: options } = nonNull(schema);
  if (!items && !properties) {
    const isText = type === "string" && (!options || options.some((option) => option === value));
    return typeof value === "string" && !isText ? value.trim().replace(EMPHASIS, "$2") : value;
  }
  const content = decoded(value);
  if (Array.isArray(content)) return content.map((item) => unwrapValues(item, items));
  if (!isObject(content)) return value;
  const fieldOf = (key: string) =>
    Object.entries(properties ?? {}).find(([name]) => looseName(name) === looseName(key));
  return mapValues(content, (inner, key) => unwrapValues(inner, fieldOf(key)?.[1]));
}

/** The value that a string holds as strict JSON, or else the value as it came. */
function decoded(value: unknown): unknown {
  const parsed = typeof value === "string" ? Object.values(parseBare(`{"value":${value}}`) ?? {}) : [];
  return parsed.length === 1 ? parsed[0] : value;
}

/** Whether an object holds only free text, where the question asks for more. */
export function isOnlyWords({ value }: Piece, schema: JsonSchema): boolean {
  const moves = moveNames(schema).map(looseName);
  return (
    value !== undefined && Object.keys(value).every((key) => isField(key, schema) && !moves.includes(looseName(key)))
  );
}

/** The legal values that an answer's moves did not take. */
export function rivalOptions(answer: Record<string, unknown>, schema: JsonSchema): unknown[] {
  return Object.entries(schema.properties ?? {}).flatMap(
    ([name, field]) => nonNull(field).enum?.filter((option) => option !== answer[name]) ?? [],
  );
}

function isWording(schema: JsonSchema): boolean {
  const { type, enum: options, properties } = nonNull(schema);
  return properties ? Object.values(properties).every(isWording) : type === "string" && !options;
}

/** Whether two answers differ in free text at most. An identifier is a string too, but cannot be left out. */
export function sameMove(first: Json, second: Json, request: CallRequest): boolean {
  let agree = true;
  const shared = (a: unknown, b: unknown, schema: JsonSchema = {}): unknown => {
    const { items, properties } = nonNull(schema);
    if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
      return a.map((item, index) => shared(item, b[index], items));
    }
    if (isObject(a) && isObject(b)) {
      const keys = Object.keys({ ...a, ...b });
      return Object.fromEntries(keys.map((key) => [key, shared(a[key], b[key], properties?.[key])]));
    }
    if (a === b) return a;
    agree &&= isWording(schema) && a !== null && b !== null;
    return undefined;
  };
  const common = shared(first, second, request.question.schema);
  return agree && "answer" in request.read(common);
}
