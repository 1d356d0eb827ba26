import { unicodeEscape } from "./wording.ts";

/** Control characters, line separators, and the marks that reverse the direction of text. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

/**
 * Stored text as one line that cannot move a terminal's cursor, recolour it or reorder what is around it. Each
 * unsafe character, a line break too, is shown as its JSON escape.
 */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => (character === "\n" ? "\\n" : unicodeEscape(character)));
}

/** A word for a command that the user is told to type. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./\\-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
