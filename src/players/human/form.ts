/** Turns an answer's schema into questions for a person, one field at a time. */

import { looseName } from "../../kernel/errors.ts";
import { type Json, parseJson } from "../../kernel/json.ts";
import { describeType } from "../../kernel/reply-format.ts";
import { descriptionOf, type JsonSchema } from "../../kernel/schema.ts";

/** One line that the person is to type. */
export interface Field {
  /** Such as `notes[2].trust`. */
  readonly name: string;
  readonly description?: string;
  /** What may be typed. */
  readonly hint: string;
  /** Undefined if the line will not do. */
  read(line: string): Json | undefined;
}

/** Yields each field, is given its value, and returns the whole. */
type Form = Generator<Field, Json, Json>;

export function* formFor(schema: JsonSchema, name = "", description = schema.description): Form {
  if (schema.anyOf) return yield* choiceOfForms(schema.anyOf, name, description);
  if (schema.type === "array") return yield* listForm(schema, name, description);
  if (!schema.properties) return yield fieldFor(schema, name || "answer", description);
  const fields: Record<string, Json> = {};
  for (const [index, [key, field]] of Object.entries(schema.properties).entries()) {
    // What is said of a group, such as who sees it, goes with its first field.
    const about = joined(index === 0 ? description : undefined, descriptionOf(field));
    fields[key] = yield* formFor(field, name ? `${name}.${key}` : key, about);
  }
  return fields;
}

function* listForm({ items = {}, minItems = 0, maxItems = Infinity }: JsonSchema, name: string, about?: string): Form {
  const list: Json[] = [];
  while (list.length < maxItems) {
    const item = `${name}[${list.length + 1}]`;
    const lead = list.length === 0 ? about : undefined;
    const isOptional = list.length >= minItems;
    if (isOptional && !(yield yesOrNo(`add ${item}?`, lead))) break;
    list.push(yield* formFor(items, item, joined(isOptional ? undefined : lead, items.description)));
  }
  return list;
}

function joined(...descriptions: (string | undefined)[]): string {
  return descriptions.filter(Boolean).join("; ");
}

function* choiceOfForms(options: readonly JsonSchema[], name: string, about?: string): Form {
  const given = options.filter(({ type }) => type !== "null");
  const [first = {}] = given;
  const description = about || first.description;
  if (given.length === 1 && !first.properties && first.type !== "array") {
    const field = fieldFor(first, name, description);
    return yield {
      ...field,
      hint: `${field.hint}, or Enter for null`,
      read: (line) => (line ? field.read(line) : null),
    };
  }
  if (given.length < options.length && !(yield yesOrNo(`give ${name}?`, description))) return null;
  if (given.length === 1) return yield* formFor(first, name);
  const shapes = given.map((shape) =>
    shape.properties ? Object.keys(shape.properties).join(" and ") : describeType(shape),
  );
  const hint = shapes.map((shape, index) => `[${index + 1}] ${shape}`).join("  ");
  const read = (line: string) => (given[Number(line) - 1] ? Number(line) - 1 : undefined);
  return yield* formFor(
    given[Number(yield { name, description, hint: `one of these forms: ${hint}`, read })] ?? {},
    name,
  );
}

function yesOrNo(name: string, description?: string): Field {
  return {
    name,
    description,
    hint: "y, or Enter for no",
    read: (line) => line !== "" && readBoolean(line),
  };
}

function fieldFor(schema: JsonSchema, name: string, description?: string): Field {
  const { enum: options, type, minimum = -Infinity, maximum = Infinity, minLength = 0, maxLength = Infinity } = schema;
  const field = (hint: string, read: Field["read"]) => ({ name, description, hint, read });
  if (options) {
    // Options that hold digits cannot also be picked by their place.
    if (options.some((option) => /\d/.test(String(option))))
      return field(options.join(", "), (line) => readOption(line, options));
    const hint = options.map((option, index) => `[${index + 1}] ${option}`).join("  ");
    return field(hint, (line) => options[Number(line) - 1] ?? readOption(line, options));
  }
  if (type === "boolean") return field("y or n", readBoolean);
  if (type === "string") {
    const hint = `text${maxLength < Infinity ? ` of up to ${maxLength} characters` : ""}${minLength ? "" : ", which may be empty"}`;
    return field(hint, (line) => (line.length >= minLength && line.length <= maxLength ? line : undefined));
  }
  if (type !== "integer" && type !== "number") return field("JSON", (line) => parseJson(line) as Json | undefined);
  return field(describeType(schema), (line) => {
    const value = /^[+-]?(\d+\.?\d*|\.\d+)$/.test(line) ? Number(line) : Number.NaN;
    return value >= minimum && value <= maximum && (type === "number" || Number.isInteger(value)) ? value : undefined;
  });
}

/** An option's name, or a start that only one has. */
function readOption(line: string, options: readonly (string | number)[]): Json | undefined {
  const exact = options.find((option) => String(option).toLowerCase() === line.toLowerCase());
  if (exact !== undefined || /\d/.test(line) || looseName(line) === "") return exact;
  const [only, ...others] = options.filter((option) => looseName(String(option)).startsWith(looseName(line)));
  return others.length === 0 ? only : undefined;
}

function readBoolean(line: string): boolean | undefined {
  if (/^(y|yes|true)$/i.test(line)) return true;
  return /^(n|no|false)$/i.test(line) ? false : undefined;
}
