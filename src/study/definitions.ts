/** Some parameters, such as a promise game, take a name or else a definition that bears one. */

import { matchName } from "../kernel/errors.ts";
import type { Forms } from "./respell.ts";
import type { Tree } from "./tree.ts";

export function takesDefinitions(forms: Forms): boolean {
  return forms.some((form) => form.enum) && forms.some((form) => form.required?.includes("name"));
}

/** A value with no name is no definition, but changes parts of the one before it. */
export function nameOfDefinition(value: Tree): string | undefined {
  return value.get("name")?.text?.trim();
}

/** The definition that a bare name refers to, if it is among these. */
export function definitionNamed({ text }: Tree, values: readonly Tree[]): Tree | undefined {
  const names = values.flatMap((value) => nameOfDefinition(value) ?? []);
  const name = text && matchName(text, names);
  return name ? values.find((value) => nameOfDefinition(value) === name) : undefined;
}
