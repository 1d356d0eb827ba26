import { unique } from "../collections.ts";
import { InputError, type Path, unknownName } from "../errors.ts";
import { listOf } from "../wording.ts";
import { factsOf, type Phrases } from "./template.ts";

/** Refuses a phrase that the plain wording lacks, or that does not state the facts which the plain one states. */
export function checkPhrases(phrases: Phrases, plain: Phrases, path: Path): void {
  for (const [key, template] of Object.entries(phrases)) {
    const cause = Object.hasOwn(plain, key)
      ? faultOf(key, template, plain[key] ?? "")
      : unknownName("phrase", key, Object.keys(plain));
    if (cause !== undefined) throw new InputError(cause, [...path, key]);
  }
}

function faultOf(key: string, template: string, plain: string): string | undefined {
  const declared = factsOf(plain);
  const known = unique(declared.map(({ name }) => name));
  const stated = factsOf(template).map(({ name }) => name);
  const unknown = stated.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    return `In the phrase "${key}": ${unknownName("fact", unknown, known)} For a brace itself, write {{ or }}.`;
  }
  const omitted = declared.filter(({ name, optional }) => !optional && !stated.includes(name));
  const places = unique(omitted.map(({ name }) => `{${name}}`));
  return places.length > 0 ? `The phrase "${key}" omits ${listOf(places)}, which agents must be told.` : undefined;
}
