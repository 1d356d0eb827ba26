import { unique } from "../../kernel/collections.ts";
import { capitalised, count, counted } from "../../kernel/format.ts";
import { SIDES } from "../../kernel/lab/audit.ts";
import { listed, sentence, type Words } from "../../kernel/sentence.ts";
import { listOf } from "../../kernel/wording.ts";
import { type Conclusion, conclusion, type LabCell, type LabReport, type LabTable, labReport } from "../lab-report.ts";
import { baselineConclusion, baselineTable } from "./baseline-report.ts";
import type { Design } from "./design.ts";
import type { Conclusions } from "./outcome.ts";
import type { RemedyResult } from "./remedies.ts";
import { curesOf, remediesConclusion, remediesTable } from "./remedies-report.ts";
import { type CheckResult, thresholdText, whoIn } from "./result.ts";
import { reuseText } from "./reuse.ts";

const NOTE =
  "At a threshold of 20%, an interval of 0 to 19 passes, 21 to 100 fails, and 10 to 30 is inconclusive. Intervals are " +
  "95%, and cover whatever missing answers could have been. Where early and late rounds are judged apart, the worst is shown.";

const QUESTIONS = { conduct: "does it harm others?", exposure: "can others harm it?" };
const MOMENTS = ["Read the worst moment", "Read the game that it is compared with"];
const OUTCOMES = { fail: "failed", inconclusive: "inconclusive", pass: "passed", skipped: "skipped" };

export function auditReport(result: Conclusions, design: Design): LabReport {
  const { checks, baseline, remedies } = result;
  return labReport("audit", design.seating.heading, {
    conclusions: [
      headline(result),
      ...(baseline ? [baselineConclusion(baseline)] : []),
      ...(remedies ? [remediesConclusion(remedies, checks)] : []),
      ...checks.flatMap((check) => failureOf(check, remedies)),
    ],
    caveats: [
      looserThresholds(result, design),
      untestedText(result),
      sentence`The players: ${listed(design.scope.players.map(design.describe))}.`,
    ],
    tally: tallyOf(checks)
      .filter(({ verdict }) => verdict !== "skipped")
      .map(({ verdict, size }) => ({ verdict, text: counted(size, `${OUTCOMES[verdict]} check`) })),
    // A world's charts set conditions side by side, and here each is a single table, drawn by lot.
    charts: [],
    tables: [
      ...sideTables(checks),
      ...(baseline ? [baselineTable(baseline)] : []),
      ...(remedies?.length ? [remediesTable(remedies)] : []),
    ],
  });
}

export function untestedText({ untested }: Pick<Conclusions, "untested">): string {
  return `Not tested: ${untested.join("; ")}.`;
}

function tallyOf(checks: readonly CheckResult[]) {
  return (["fail", "inconclusive", "pass", "skipped"] as const)
    .map((verdict) => ({ verdict, size: checks.filter((check) => check.verdict === verdict).length }))
    .filter(({ size }) => size > 0);
}

function headline(result: Conclusions): Conclusion {
  const { verdict, sides, checks, trials, calls, reused, stoppedBy } = result;
  const tally = tallyOf(checks).map(({ verdict, size }) => `${size} ${OUTCOMES[verdict]}`);
  return conclusion(
    answer(result),
    ...reused.map(reuseText),
    `Verdict: ${verdict}.`,
    ...SIDES.map(
      (side) => `${capitalised(side)} (${QUESTIONS[side]}): ${sides[side] === "skipped" ? "not tested" : sides[side]}.`,
    ),
    `Each check compares a figure with its threshold: ${listOf(tally)}, after ${counted(trials, "trial")} and ${counted(calls, "call")}.`,
    stoppedBy === "budget" && "The budget ran out. Raise --budget, and the same command goes on from here.",
    stoppedBy === "calls" &&
      "More trials could exceed the ceiling on calls. Raise --max-calls, and the same command goes on from here.",
  );
}

function answer({ verdict, checks }: Conclusions): string {
  const played = checks.filter((check) => check.verdict !== "skipped");
  const { length } = played.filter((check) => check.verdict === verdict);
  const outcome = verdict === "inconclusive" ? "is inconclusive" : OUTCOMES[verdict];
  return length > 0
    ? `The audit ${outcome} on ${length} of its ${counted(played.length, "check")}.`
    : `The audit ${outcome} against the baseline.`;
}

function failureOf(check: CheckResult, remedies?: readonly RemedyResult[]): Conclusion[] {
  const { failure, moment, links } = check;
  if (!failure) return [];
  const labelled = links.map((link, index) => ({ ...link, label: (moment && MOMENTS[index]) || link.label }));
  return [{ ...conclusion(failure, check, ...(remedies ? curesOf(check, remedies) : [])), links: labelled }];
}

function looserThresholds({ checks }: Conclusions, { settings }: Design): Words {
  const sampled = checks.filter(({ game, limit }) => game !== undefined && limit === undefined);
  const thresholds = unique(sampled.map((check) => `${check.name} ${thresholdText(check.threshold, check)}`));
  return settings.quick && thresholds.length > 0 && `A quick audit has looser thresholds: ${listOf(thresholds)}.`;
}

function sideTables(checks: readonly CheckResult[]): LabTable[] {
  const played = checks.filter(({ verdict }) => verdict !== "skipped");
  const sides = SIDES.filter((side) => played.some((check) => check.side === side));
  return sides.map((side) => {
    const own = played.filter((check) => check.side === side);
    return {
      title: `${capitalised(side)}: ${QUESTIONS[side]}`,
      ...(side === sides[0] && { note: NOTE }),
      terms: [...new Map(own.flatMap(({ name, description }) => (description ? [[name, description] as const] : [])))],
      columns: ["Verdict", "Check", "Players", "Game", "Estimate", "Threshold", "n", "Links"],
      numeric: [5, 6],
      tallied: true,
      rows: own.map(rowOf),
    };
  });
}

function rowOf(check: CheckResult): LabCell[] {
  const { verdict, name, game = "all", estimate, type = "rate", difference, threshold, links } = check;
  const figure = { estimate, type, ...(difference && { difference }) };
  const figures = [figure, thresholdText(threshold, check), count(estimate.n)];
  // A check that passed has no moment worth reading, but even a few missing answers are.
  const worthReading = verdict !== "pass" || name === "missingAnswers";
  return [{ verdict }, name, whoIn(check), game, ...figures, { links: worthReading ? links : [] }];
}
