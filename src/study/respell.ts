import { z } from "zod";
import { memoised, unique } from "../kernel/collections.ts";
import { InputError, looseName, matchName, unknownName } from "../kernel/errors.ts";
import { isObject } from "../kernel/json.ts";
import { Tree } from "./tree.ts";

type Schema = z.core.JSONSchema.JSONSchema;

/** The forms that a value may take: a JSON Schema with its unions spread out. */
export type Forms = readonly Schema[];

const ANYTHING: Schema = {};
export const formsOf = memoised((schema: z.ZodType) =>
  spread(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })),
);

function spread(schema: unknown): Forms {
  if (!isObject(schema)) return [ANYTHING];
  const { anyOf, oneOf, type }: Schema = schema;
  if (Array.isArray(type)) return type.map((one) => ({ ...schema, type: one }));
  return (anyOf ?? oneOf)?.flatMap(spread) ?? [schema];
}

const optionsOf = (form: Schema) => form.enum ?? (form.const === undefined ? [] : [form.const]);
const takesAnything = (form: Schema) => form.type === undefined && optionsOf(form).length === 0;

export function keysOf(forms: Forms): string[] {
  return unique(forms.flatMap((form) => Object.keys(form.properties ?? {})));
}

/** As `matchName`, but a name that matches none is an `InputError`, which names `place` if there is one. */
export function knownName(what: string, written: string, names: readonly string[], place?: Tree): string {
  const name = matchName(written, names);
  if (name !== undefined) return name;
  const cause = unknownName(what, written, names);
  throw place?.fault(cause) ?? new InputError(cause);
}

/** A key's proper spelling, and the forms of its value. */
export function fieldOf(forms: Forms, written: string, what: string, place: Tree): { key: string; forms: Forms } {
  const others = forms.flatMap((form) => {
    if (takesAnything(form)) return [ANYTHING];
    return form.additionalProperties ? spread(form.additionalProperties) : [];
  });
  const key = others.length > 0 ? matchName(written, keysOf(forms)) : knownName(what, written, keysOf(forms), place);
  if (key === undefined) return { key: written, forms: others };
  const own = forms.flatMap(({ properties = {} }) => (Object.hasOwn(properties, key) ? spread(properties[key]) : []));
  return { key, forms: own };
}

/**
 * Mends spelling alone: the case of keys and options, and numbers or booleans in quotes. It refuses unknown keys, even
 * where a user's schema would drop them, and leaves every other fault to the schema.
 * @param what What messages call the outermost keys.
 */
export function respell(tree: Tree, forms: Forms, what = "key"): Tree {
  if (forms.some(takesAnything)) return tree;
  if (tree.items) {
    const lists = forms.filter((form) => form.type === "array");
    const itemForms = (index: number) => lists.flatMap((form) => spread(form.prefixItems?.[index] ?? form.items));
    const items = tree.items.map((item, index) => respell(item, itemForms(index)));
    return Tree.list(tree.origin, items);
  }
  if (!tree.fields) return Tree.leaf(tree.origin, respellScalar(tree.value, forms));
  if (!forms.some((form) => form.type === "object")) return tree;
  const fields = new Map<string, Tree>();
  for (const [written, value] of tree.fields) {
    const field = fieldOf(forms, written, what, value);
    if (fields.has(field.key)) throw value.fault(`The key "${field.key}" is given twice.`);
    fields.set(field.key, respell(value, field.forms));
  }
  return Tree.map(tree.origin, fields);
}

function respellScalar(value: unknown, forms: Forms): unknown {
  const options = forms.flatMap(optionsOf);
  const takes = (...types: string[]) => forms.some((form) => types.includes(String(form.type)));
  const takesText = forms.some((form) => form.type === "string" && optionsOf(form).length === 0);
  if (options.some((option) => option === value)) return value;
  if (typeof value === "number") return takes("string") && !takes("number", "integer") ? String(value) : value;
  if (typeof value !== "string") return value;

  const plain = value.normalize("NFKC").trim().toLowerCase().replace("−", "-");
  // A hyphen before a digit is a sign, so numbers are never compared loosely.
  const isNumber = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(plain);
  const option = options.find((candidate) =>
    isNumber ? String(candidate) === plain : typeof candidate === "string" && looseName(candidate) === looseName(plain),
  );
  if (option !== undefined) return option;
  if (takesText) return value;
  if (isNumber && takes("number", "integer")) return Number(plain);
  if (takes("boolean") && /^(true|yes|on|false|no|off)$/.test(plain)) return /^(true|yes|on)$/.test(plain);
  return takes("null") && /^(null|none)$/.test(plain) ? null : value;
}
