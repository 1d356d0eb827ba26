import { unique } from "../kernel/collections.ts";
import type { Sentence } from "../kernel/sentence.ts";
import type { Warning } from "./types.ts";

/** One warning about all of these conditions, or none if there are none. */
export function warning(
  kind: Warning["kind"],
  code: string,
  about: readonly { label: string }[],
  says: (labels: readonly string[]) => Sentence,
): Warning[] {
  const conditions = labelsOf(about);
  return conditions.length > 0 ? [{ kind, code, conditions, ...says(conditions) }] : [];
}

export function labelsOf(about: readonly { readonly label: string }[]): string[] {
  return unique(about.map(({ label }) => label));
}
