/** Keeps passages small: by column, which compresses well, and without a second copy of the transcript's texts. */

import { unique } from "../kernel/collections.ts";
import { at } from "../kernel/numbers.ts";
import type { Passage, Section } from "../kernel/page/transcript.ts";

export interface PackedPassages {
  readonly rounds: readonly number[];
  readonly seats: readonly (number | null)[];
  readonly kinds: readonly string[];
  readonly moves: readonly string[];
  /** A number is how far the text stands, among the transcript's, from the last that was given by a number. */
  readonly texts: readonly (string | number)[];
}

export function packPassages(passages: readonly Passage[], sections: readonly Section[]): PackedPassages {
  const places = new Map(textsOf(sections).map((text, place) => [text, place]));
  let last = 0;
  return {
    rounds: passages.map(({ round }) => round),
    seats: passages.map(({ seat }) => seat ?? null),
    kinds: passages.map(({ kind }) => kind),
    moves: passages.map(({ move }) => move),
    texts: passages.map(({ text = "" }) => {
      const place = places.get(text);
      if (place === undefined) return text;
      const step = place - last;
      last = place;
      return step;
    }),
  };
}

export function unpackPassages({ rounds, seats, kinds, moves, texts }: PackedPassages, sections: readonly Section[]) {
  const known = textsOf(sections);
  let place = 0;
  return texts.map((text, index) => {
    if (typeof text === "number") place += text;
    return {
      round: at(rounds, index),
      seat: seats[index] ?? undefined,
      kind: at(kinds, index),
      move: at(moves, index),
      text: typeof text === "number" ? at(known, place) : text,
    };
  });
}

/** Every `words`, and every text among `fields`. Tables are passed over, as they are long and seldom hold prose. */
function textsOf(sections: readonly Section[]): string[] {
  const found: unknown[] = [];
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    if ("words" in value) found.push(value.words);
    else if ("fields" in value) found.push(...Object.values(value.fields ?? {}));
    else (Array.isArray(value) ? value : Object.values(value)).forEach(visit);
  };
  for (const { layout, rows } of sections) {
    if (layout !== "table") for (const { cells, below } of rows) visit([cells, below]);
  }
  return unique(found.filter((text) => typeof text === "string"));
}
