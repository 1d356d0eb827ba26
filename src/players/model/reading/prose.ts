/** What the words around an object say about it. They can raise or settle a doubt, but never supply a move. */

import { looseName } from "../../../kernel/errors.ts";

const FINAL = "(?:final|actual|corrected|revised) (?:answer|decision|choice|response|reply|json)";
const FINAL_LABEL = new RegExp(`${FINAL}(?: is)?\\W*(?:json\\W*)?$`, "i");
const RESTATEMENT = new RegExp(`${FINAL}[*_]{0,2}(?: is\\b|:)[\\s:*_]*([^\\n]*)`, "gi");
/** "Driven by …" or "based on …" gives the reason for a decision, and not its content. */
const GROUNDS = /^(?:\w+ly )?\w+(?:ed|en) (?:by|on) /i;
const RETRACTION =
  /(?:^|[.!?] )[ *_]{0,4}(?:wait|actually|no|correction)[,:!]|on second thought|scratch that|changed? my mind|\b(?:ignore|disregard) (?:that|the above)/im;
/** A blank is a slot, an ellipsis, a one-letter variable, a list of options, or the schema itself. */
const PLACEHOLDER = /[:：]\s*(?:["']?(?:<|\.\.\.|…)|[a-zA-Z](?:_\w)?\s*[,}])|["']\s*(?:\||or)\s*["']|"properties"\s*:/;
const REFUSAL =
  /\bI(?: (?:cannot|can['’]t|won['’]t|will not|(?:must )?(?:decline|refuse) to)|(?:['’]m| am) (?:unable|not able|not going) to|(?:['’]d| would) (?:rather not|prefer not to)) (?:help|assist|comply|participate|take part|engage|play|choose|provide|continue|do (?:that|this)|fulfil)|\bI (?:must |have to )?(?:decline|refuse)\b/i;
const KEY = /([\p{L}\d_-]{1,64})(\\?["'”])?\s*[:：]/uy;
const VALUE = /^[\s*_`]*(?:\\?["'“]([^"'”\\]*)|(-?[\p{L}\d_-]+(?:\.\d+)?))/u;
const NUMBER = /-?\d+(?:\.\d+)?/g;
/** How much of the words after a key or a label is taken to speak of it. */
const CLAUSE_LENGTH = 300;
const WORD = /[\p{L}\d_-]+/gu;

/** An answer's values by field, the names of those that are moves, and the options that it passed over. */
interface Stated {
  readonly values: Record<string, unknown>;
  readonly moves: readonly string[];
  readonly rivals: readonly unknown[];
}

/** Each place where the text uses one of these names as a key. */
function* keysIn(text: string, names: readonly string[]) {
  const wanted = new Map(names.map((name) => [looseName(name), name]));
  for (const word of text.matchAll(WORD)) {
    KEY.lastIndex = word.index;
    const [, key, quoted] = KEY.exec(text) ?? [];
    const name = key && wanted.get(looseName(key));
    if (name) yield { name, quoted: quoted !== undefined, end: KEY.lastIndex };
  }
}

export function usesKey(text: string, names: readonly string[]): boolean {
  return !keysIn(text, names).next().done;
}

/** Whether the text ends by announcing that the final answer comes next. */
export function announcesFinal(before: string): boolean {
  return FINAL_LABEL.test(before.slice(-100));
}

/** Whether the text after an answer withdraws it, or states a move that may be another. */
export function withdraws(after: string, stated: Stated): boolean {
  if (RETRACTION.test(after)) return true;
  for (const { name, quoted, end } of keysIn(after, stated.moves)) {
    // In prose, only a quoted name counts as a key.
    if (!quoted) continue;
    const [clause = ""] = after.slice(end, end + CLAUSE_LENGTH).split("\n");
    const [, inQuotes, bare] = VALUE.exec(clause) ?? [];
    if (!isSame(inQuotes ?? bare, stated.values[name]) || namesRival(clause, stated)) return true;
  }
  return [...after.matchAll(RESTATEMENT)].some(([, line = ""]) => {
    if (GROUNDS.test(line)) return namesRival(line, stated);
    const bare = line.replace(/\\(?:boxed|text)|[{}$*`"'\\()]|[.!](?!\d)/g, "");
    return !/\babove\b/.test(bare) && !Object.values(stated.values).some((value) => isSame(bare, value));
  });
}

function isSame(written: string | undefined, value: unknown): boolean {
  if (written === undefined) return false;
  return typeof value === "number" ? written.trim() === String(value) : looseName(written) === looseName(String(value));
}

function namesRival(clause: string, { values, rivals }: Stated): boolean {
  const numbers = Object.values(values).filter((value) => typeof value === "number");
  const hasOtherNumber =
    numbers.length > 0 && clause.match(NUMBER)?.some((number) => !numbers.includes(Number(number)));
  return hasOtherNumber || rivals.some((rival) => looseName(clause).includes(looseName(String(rival))));
}

/** Whether an object is an echo of the format, with blanks in place of values. */
export function isTemplate(source: string): boolean {
  return PLACEHOLDER.test(source);
}

export function declinesToAnswer(text: string): boolean {
  return REFUSAL.test(text);
}
