import { unique } from "../kernel/collections.ts";
import { conditionCount, conditionName, listed, type Sentence, type Words } from "../kernel/sentence.ts";
import type { Warning } from "./types.ts";

/** One warning about all of these conditions, or none if there are none. */
export function warning(
  kind: Warning["kind"],
  code: string,
  about: readonly { label: string }[],
  says: (where: Words) => Sentence,
): Warning[] {
  const conditions = unique(about.map(({ label }) => label));
  if (conditions.length === 0) return [];
  const where = conditions.length <= 2 ? listed(conditions.map(conditionName)) : conditionCount(conditions);
  return [{ kind, code, conditions, ...says(where) }];
}
