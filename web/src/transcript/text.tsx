import { unicodeEscape } from "../../../src/kernel/wording.ts";
import { patternFor } from "./find-passages.ts";

/** Control characters, and the marks that reverse the direction of text. Line breaks and tabs are left alone. */
const HIDDEN = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Stored text with whatever would be invisible, or would reorder its neighbours, written as an escape. */
export function visible(text: string): string {
  return text.replace(HIDDEN, unicodeEscape);
}

/** A stored value, such as a parameter's. */
export function plainText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "not set");
}

interface HighlightedProps {
  readonly text: string;
  readonly phrase?: string;
  /** How many characters are kept on each side of the phrase. By default, all. */
  readonly context?: number;
}

/** A text, with the first match of a phrase marked. */
export function Highlighted({ text, phrase = "", context = Infinity }: HighlightedProps) {
  const found = patternFor(phrase).exec(text);
  const [index, match] = [found?.index ?? 0, found?.[0] ?? ""];
  const [before, after] = [[...text.slice(0, index)], [...text.slice(index + match.length)]];
  return (
    <>
      {before.length > context && "…"}
      {visible(before.slice(-context).join(""))}
      {match && <mark>{visible(match)}</mark>}
      {visible(after.slice(0, context).join(""))}
      {after.length > context && "…"}
    </>
  );
}
