/** Sentences about results, kept in parts so that a reader can style or link them without parsing any text. */

import type { Estimate } from "./estimate.ts";
import { grouped } from "./wording.ts";

export type Part =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "condition"; readonly text: string; readonly label: string }
  | { readonly type: "player"; readonly text: string; readonly player: string }
  | { readonly type: "count"; readonly text: string; readonly of: Counted }
  | FigurePart;

/** What a count counts, so that a reader can be led to it. Conditions are given by their labels. */
export type Counted =
  | { readonly kind: "conditions"; readonly labels: readonly string[] }
  | { readonly kind: "missing"; readonly condition?: string; readonly player?: string }
  | {
      readonly kind: "comparisons";
      readonly metric: string;
      readonly between: Between;
      /** Whether it counts the significant ones alone. */
      readonly significant: boolean;
    };

/** What a comparison sets side by side: two conditions, or two players at one table. */
export type Between = "conditions" | "players";

/** Its text is the value, and then the interval in brackets: "96.7% (94.1 to 99.0)". */
export interface FigurePart {
  readonly type: "figure";
  readonly text: string;
  readonly value: string;
  /** "94.1 to 99.0", or why there are no bounds: "one trial". */
  readonly interval?: string;
  readonly estimate: Estimate;
  /** For a rate, the count that it is a share of, where that is known. */
  readonly outOf?: number;
}

/** A sentence, several, or a piece of one. */
export interface Sentence {
  /** The texts of the parts, joined. */
  readonly text: string;
  readonly parts: readonly Part[];
}

/** What a sentence can hold. Whole numbers get commas, and `false`, `null` and `undefined` leave nothing. */
export type Words = Sentence | string | number | false | null | undefined;

/** A template tag, which keeps the parts of whatever it holds: sentence`Lying was ${figure} in ${name}.` */
export function sentence(strings: TemplateStringsArray, ...values: readonly Words[]): Sentence {
  return joined(strings.flatMap((text, index) => [text, values[index]]));
}

/** The pieces that are present, with a separator between them. */
export function joined(pieces: readonly Words[], separator = ""): Sentence {
  const present = pieces.map(partsIn).filter((parts) => parts.length > 0);
  return sentenceOf(present.flatMap((parts, index) => (index > 0 ? [...partsIn(separator), ...parts] : parts)));
}

/** "a", "a or b", "a, b or c". */
export function listed(items: readonly Words[], joiner: "and" | "or" = "and"): Sentence {
  const present = items.filter((item) => partsIn(item).length > 0);
  return joined([joined(present.slice(0, -1), ", "), present.at(-1)], ` ${joiner} `);
}

/** A condition's label, in quotes. */
export function conditionName(label: string): Sentence {
  return conditionCalled(label, `"${label}"`);
}

export function conditionCalled(label: string, text: string): Sentence {
  return sentenceOf([{ type: "condition", text, label }]);
}

/** @param text What to call the player, which should say what it is. */
export function playerName(player: string, text = player): Sentence {
  return sentenceOf([{ type: "player", text, player }]);
}

/** A player's name alone, for an answer whose details say what it is. A lone "a" would read as a word: "player a". */
export function plainName(player: string): Sentence {
  return sentence`${player.length === 1 && "player "}${playerName(player)}`;
}

export function countPhrase(of: Counted, text: string): Sentence {
  return sentenceOf([{ type: "count", text, of }]);
}

/** "4 conditions", which knows the four. */
export function conditionCount(labels: readonly string[]): Sentence {
  return countPhrase(
    { kind: "conditions", labels },
    sentence`${labels.length} condition${labels.length !== 1 && "s"}`.text,
  );
}

/** A whole sentence, led by its place if it has one: "In diners, liar earned more." A player's name gets no capital. */
export function statement(claim: Words, place?: Words): Sentence {
  const [first, ...rest] = sentence`${joined([trimmed(place), claim], ", ")}.`.parts;
  const lead =
    first && first.type !== "player"
      ? { ...first, text: first.text.charAt(0).toUpperCase() + first.text.slice(1) }
      : first;
  return sentenceOf(lead ? [lead, ...rest] : rest);
}

/** The same words without the intervals of their figures, for an answer whose details give those. */
export function briefly(words: Sentence): Sentence {
  return reworded(words, ({ estimate, value }) => worded(estimate, value));
}

/** @param reword Gives other words for a figure, or none to leave it as it is. */
export function reworded({ parts }: Sentence, reword: (figure: FigurePart) => Sentence | undefined): Sentence {
  return sentenceOf(parts.flatMap((part) => (part.type === "figure" && reword(part)?.parts) || part));
}

/** Without the space that leads a sentence which was made to follow another. */
export function trimmed(words: Words): Sentence {
  const [first, ...rest] = partsIn(words);
  return sentenceOf([...(first?.type === "text" ? partsIn(first.text.trimStart()) : first ? [first] : []), ...rest]);
}

/** A figure in the given words. */
export function worded(estimate: Estimate, value: string, interval?: string, outOf?: number): Sentence {
  const text = interval === undefined ? value : `${value} (${interval})`;
  const known = { ...(interval !== undefined && { interval }), estimate, ...(outOf !== undefined && { outOf }) };
  return sentenceOf([{ type: "figure", text, value, ...known }]);
}

function partsIn(words: Words): readonly Part[] {
  if (words === undefined || words === null || words === false || words === "") return [];
  if (typeof words !== "object") {
    return [{ type: "text", text: Number.isInteger(words) ? grouped(String(words)) : String(words) }];
  }
  if (Array.isArray(words.parts)) return words.parts;
  throw new TypeError(`A sentence holds text, numbers and other sentences, and was given ${JSON.stringify(words)}.`);
}

function sentenceOf(given: readonly Part[]): Sentence {
  const parts: Part[] = [];
  for (const part of given) {
    const last = parts.at(-1);
    if (part.type === "text" && last?.type === "text") parts.splice(-1, 1, { ...last, text: last.text + part.text });
    else parts.push(part);
  }
  const text = parts.map((part) => part.text).join("");
  // An untagged template then gives the words too, without the parts.
  return Object.defineProperty({ text, parts }, "toString", { value: () => text });
}
