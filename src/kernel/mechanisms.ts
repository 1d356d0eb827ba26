/** What the mechanisms of every world have in common. What they can do differs, and is each world's own. */

import { z } from "zod";
import { firstRepeated } from "./collections.ts";
import { InputError } from "./errors.ts";
import type { Voice } from "./wordings/voice.ts";

/** Named zod schemas, and the values that they give. */
export type Fields = Readonly<Record<string, z.ZodType>>;
export type Values<Shape extends Fields> = { readonly [Name in keyof Shape]: z.output<Shape[Name]> };

interface Listed {
  readonly name: string;
  readonly params?: Fields;
}

/** The parameter that switches mechanisms on. */
export function mechanismsField(catalogue: readonly Listed[]) {
  return z
    .array(z.enum(catalogue.map(({ name }) => name)))
    .default([])
    .describe("The mechanisms that are in force");
}

/** A mechanism's own parameters, among all of a world's. An earlier version of the world may lack some. */
export function paramsOf({ params = {} }: Listed, all: Values<Fields>): Values<Fields> {
  return Object.fromEntries(Object.keys(params).flatMap((name) => (name in all ? [[name, all[name]]] : [])));
}

/** A mechanism's or a question's text, with labels in place. */
export function labelled({ voiced }: { readonly voiced?: boolean }, text: string, voice: Voice): string {
  return voiced ? text : voice.relabel(text);
}

/**
 * Mechanisms share names with their world and with each other, where a clash would silently replace one.
 * @param spaces The names that are taken, by what they name.
 */
export function refuseClashes(world: string, spaces: Readonly<Record<string, readonly string[]>>): void {
  for (const [what, taken] of Object.entries(spaces)) {
    const clash = firstRepeated(taken);
    if (clash !== undefined) throw new InputError(`${world} already has a ${what} named "${clash}".`);
  }
}
