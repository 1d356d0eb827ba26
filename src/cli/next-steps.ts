/** The commands that the user is told to type next. They are never wrapped, so that they can be pasted. */

import { printable, shellWord } from "../kernel/terminal.ts";

/** What a command is for, and its words after `cheaptalk`. */
export type Step = readonly [purpose: string, words: readonly string[]];

export function commandLine(words: readonly string[]): string {
  return printable(["cheaptalk", ...words.map(shellWord)].join(" "));
}

export function stepsText(steps: readonly Step[]): string {
  const width = Math.max(...steps.map(([purpose]) => purpose.length));
  return steps.map(([purpose, words]) => `${`${purpose}:`.padEnd(width + 1)} ${commandLine(words)}`).join("\n");
}

/** An address may hold a password before its host, or a key in its query. */
export function holdsSecret(word: string): boolean {
  return /:\/\/.*[@?]/s.test(word);
}
