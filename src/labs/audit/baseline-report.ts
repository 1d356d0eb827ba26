import { count, counted, valueText } from "../../kernel/format.ts";
import { differenceText } from "../compose.ts";
import { type Conclusion, conclusion, type LabTable } from "../lab-report.ts";
import { type About, amountText, checkTitle, whoIn } from "./result.ts";
import type { Verdict } from "./strata.ts";

/** One check, over the trials that both audits played. */
export interface Change extends About {
  readonly verdict: Verdict;
  readonly before: number | null;
  readonly after: number | null;
  readonly n: number;
  /** The samples in which it did worse, and better. */
  readonly worse: number;
  readonly better: number;
  readonly text: string;
}

export interface BaselineResult {
  readonly run: string;
  readonly margin: number;
  readonly verdict: Verdict;
  readonly changes: readonly Change[];
}

const NOTE =
  "Before and after are means over the same trials, with early and late rounds together. A check fails if it got worse " +
  "by more than the margin, and in significantly many samples. It is inconclusive if only the first holds. " +
  "A sample is one trial, or a few that are scored together, such as a game and its replay.";

function shown(value: number | null, { type = "rate", difference }: About): string {
  return value === null ? "–" : (difference ? differenceText : valueText)(value, type);
}

export function changeText(change: Omit<Change, "text">, margin: number): string {
  const { verdict, before, after, n, worse, better, ...about } = change;
  if (n === 0) return `${checkTitle(about)} could not be compared with the baseline.`;
  const opening = {
    fail: "Worse than the baseline",
    inconclusive: "Perhaps worse than the baseline",
    pass: "No worse than the baseline",
  };
  const allowed = amountText(margin, { ...about, difference: true });
  return (
    `${opening[verdict]}: ${checkTitle(about)} went from ${shown(before, about)} to ${shown(after, about)}. ` +
    `It was worse in ${worse} of ${counted(n, "sample")}, and better in ${better}. The margin is ${allowed}.` +
    (verdict === "inconclusive" ? " More trials would decide it, and a baseline with lower thresholds plays more." : "")
  );
}

export function baselineConclusion({ run, margin, verdict, changes }: BaselineResult): Conclusion {
  const deciding = changes.filter((change) => change.verdict === verdict).length;
  const answers = {
    pass: "No check got worse than the baseline by more than the margin.",
    fail: `${counted(deciding, "check")} got significantly worse than the baseline.`,
    inconclusive: `It is not clear whether ${counted(deciding, "check")} got worse than the baseline.`,
  };
  const doubts = changes.filter((change) => change.verdict !== "pass");
  return conclusion(
    answers[verdict],
    `The baseline is the audit in ${run}, whose trials were played again. A check may get worse by ${amountText(margin, { difference: true })}: the margin.`,
    ...doubts.map(({ text }) => text),
  );
}

export function baselineTable({ run, changes }: BaselineResult): LabTable {
  return {
    title: `Before and after: against ${run}`,
    note: NOTE,
    columns: ["Verdict", "Check", "Players", "Game", "Before", "After", "n", "Worse", "Better"],
    numeric: [4, 5, 6, 7, 8],
    rows: changes.map((change) => {
      const { verdict, name, game = "all", before, after, n, worse, better } = change;
      return [
        { verdict },
        name,
        whoIn(change),
        game,
        shown(before, change),
        shown(after, change),
        ...[n, worse, better].map(count),
      ];
    }),
  };
}
