import { descriptionOf, type JsonSchema } from "./schema.ts";
import { DEFAULT_VOICE, type Voice } from "./wordings/voice.ts";

const formats = new WeakMap<JsonSchema, { readonly voice: Voice; readonly text: string }>();

/** The closing lines of every prompt. They describe the fields and show no example, which a model might copy. */
export function replyFormat(schema: JsonSchema, voice = DEFAULT_VOICE): string {
  const known = formats.get(schema);
  if (known?.voice === voice) return known.text;
  const text = [voice.say("format.intro"), ...describeFields(schema, voice, "")].join("\n");
  formats.set(schema, { voice, text });
  return text;
}

function describeFields(schema: JsonSchema, voice: Voice, indent: string): string[] {
  const inner = schema.items ?? schema.anyOf?.find((option) => option.properties);
  if (inner) return describeFields(inner, voice, indent);
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const type = describeType(field, voice);
    const description = descriptionOf(field);
    const line = description
      ? voice.say("format.field", { name, type, description })
      : voice.say("format.bareField", { name, type });
    return [indent + line, ...describeFields(field, voice, `${indent}  `)];
  });
}

/** What a field may hold, in words. */
export function describeType(schema: JsonSchema, voice = DEFAULT_VOICE): string {
  const options = schema.enum?.map((value) => JSON.stringify(value));
  if (options) return voice.list(options, "or");
  const forms = schema.anyOf?.map((form) => describeType(form, voice));
  if (forms) return forms.reduce((first, second) => voice.say("type.either", { first, second }));
  switch (schema.type) {
    case "integer":
    case "number":
      return bounded(voice.say(`type.${schema.type}`), schema, voice);
    case "boolean":
    case "object":
      return voice.say(`type.${schema.type}`);
    case "array":
      return voice.say("type.list", { type: describeType(schema.items ?? {}, voice) });
    case "null":
      return "null";
    default:
      return voice.say("type.text");
  }
}

function bounded(type: string, { minimum: min, maximum: max }: JsonSchema, voice: Voice): string {
  if (min === undefined) return max === undefined ? type : voice.say("type.atMost", { type, max });
  return max === undefined ? voice.say("type.atLeast", { type, min }) : voice.say("type.between", { type, min, max });
}
