import type { AnswerTally } from "../kernel/answer-tally.ts";
import { groupBy } from "../kernel/collections.ts";
import { count, counted } from "../kernel/format.ts";
import { sum } from "../kernel/numbers.ts";
import { MISSING_CAUSES } from "../kernel/question.ts";
import type { AnswerCount, Answers } from "./types.ts";

export function countAnswers(tallies: readonly AnswerTally[]): Answers {
  const by = (field: "player" | "kind") =>
    Object.fromEntries([...groupBy(tallies, (tally) => tally[field])].map(([name, some]) => [name, totalOf(some)]));
  const causes = MISSING_CAUSES.map((cause) => [cause, sum(tallies.map(({ missing }) => missing[cause] ?? 0))]);
  return {
    ...totalOf(tallies),
    byCause: Object.fromEntries(causes.filter(([, missing]) => missing !== 0)),
    byPlayer: by("player"),
    byKind: by("kind"),
  };
}

export function totalOf(tallies: readonly AnswerTally[]): AnswerCount {
  return totalAnswers(tallies.map(({ asked, missing }) => ({ asked, missing: sum(Object.values(missing)) })));
}

/** "3 of 8,000 answers missing". Those of trials in play are not counted, and "0 of 0" would read as if none was lost. */
export function missingAmong({ asked, missing }: AnswerCount): string {
  return asked === 0 ? "no answers in finished trials" : `${count(missing)} of ${counted(asked, "answer")} missing`;
}

export function totalAnswers(counts: readonly AnswerCount[]): AnswerCount {
  return { asked: sum(counts.map(({ asked }) => asked)), missing: sum(counts.map(({ missing }) => missing)) };
}
