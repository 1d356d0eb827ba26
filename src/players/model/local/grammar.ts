import { getOrInsert } from "../../../kernel/collections.ts";
import { range } from "../../../kernel/numbers.ts";
import type { JsonSchema } from "../../../kernel/schema.ts";

/** Limits for fields whose schema sets none. Without them a small model can repeat itself until the window is full. */
export interface Bounds {
  readonly maxTextLength: number;
  readonly maxListLength: number;
}

/** Wider ranges are held to a number of digits, and a value outside them is asked for again. */
const MOST_LISTED_INTEGERS = 500;

const CHARACTER = String.raw`character ::= [^"\\\x00-\x1f\x7f] | "\\" ["\\nt]`;

/**
 * A llama.cpp grammar (GBNF) for the answers that a schema allows, written on one line.
 * node-llama-cpp's own converter turns `anyOf` into null and ignores `minimum` and `maximum`.
 */
export function grammarFor(schema: JsonSchema, bounds: Bounds): string {
  const rules = new Map<string, string>();
  const ruleFor = (inner: JsonSchema): string => {
    const body = bodyOf(inner, bounds, ruleFor);
    return getOrInsert(rules, body, () => `value-${rules.size}`);
  };
  const root = `root ::= ${ruleFor(schema)}`;
  return [root, ...[...rules].map(([body, name]) => `${name} ::= ${body}`), CHARACTER].join("\n");
}

function bodyOf(schema: JsonSchema, bounds: Bounds, ruleFor: (schema: JsonSchema) => string): string {
  if (schema.enum) return oneOf(schema.enum);
  if (schema.anyOf) return schema.anyOf.map(ruleFor).join(" | ");
  switch (schema.type) {
    case "object": {
      const fields = Object.entries(schema.properties ?? {});
      const members = fields.map(([name, field]) => `${literal(`${JSON.stringify(name)}: `)} ${ruleFor(field)}`);
      return `"{" ${members.join(' ", " ')} "}"`;
    }
    case "array":
      return listRule(ruleFor(schema.items ?? {}), schema, bounds);
    case "integer":
    case "number":
      return numberWithin(schema);
    case "boolean":
      return oneOf([true, false]);
    case "null":
      return oneOf([null]);
    default: {
      const least = schema.minLength ?? 0;
      const most = Math.max(least, Math.min(schema.maxLength ?? bounds.maxTextLength, bounds.maxTextLength));
      return `${literal('"')} character{${least},${most}} ${literal('"')}`;
    }
  }
}

function listRule(item: string, { minItems = 0, maxItems }: JsonSchema, bounds: Bounds): string {
  const most = maxItems ?? Math.max(minItems, bounds.maxListLength);
  if (most === 0) return '"[]"';
  const items = most === 1 ? item : `${item} (", " ${item}){${Math.max(0, minItems - 1)},${most - 1}}`;
  return `"[" (${items})${minItems === 0 ? "?" : ""} "]"`;
}

function numberWithin({ type, minimum = -999_999, maximum = 999_999 }: JsonSchema): string {
  const count = maximum - minimum + 1;
  if (type === "integer" && count <= MOST_LISTED_INTEGERS) return oneOf(range(count).map((step) => minimum + step));
  const digits = String(Math.floor(Math.max(Math.abs(minimum), Math.abs(maximum)))).length;
  const whole = digits === 1 ? "[0-9]" : `("0" | [1-9] [0-9]{0,${digits - 1}})`;
  return `${minimum < 0 ? '"-"? ' : ""}${whole}${type === "number" ? ' ("." [0-9]{1,4})?' : ""}`;
}

function oneOf(values: readonly unknown[]): string {
  return values.map((value) => literal(JSON.stringify(value))).join(" | ");
}

/** GBNF escapes quotation marks and backslashes as JSON does. */
function literal(text: string): string {
  return JSON.stringify(text);
}
