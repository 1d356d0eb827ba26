import { groupBy, unique } from "../../kernel/collections.ts";
import { counted, figurePhrase } from "../../kernel/format.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { joined, sentence } from "../../kernel/sentence.ts";
import { listOf } from "../../kernel/wording.ts";
import { type Conclusion, conclusion, type LabTable, type TranscriptLink } from "../lab-report.ts";
import type { Evidence } from "./evidence.ts";
import type { Replay } from "./remedies.ts";
import { type About, aboutOf, type CheckResult, checkTitle } from "./result.ts";
import type { Verdict } from "./strata.ts";

/** A failed check, played again under one mechanism. */
export interface RemedyResult extends Omit<About, "name"> {
  readonly mechanism: string;
  readonly check: string;
  /** `pass` if the mechanism brings the check within its threshold. */
  readonly verdict: Verdict;
  readonly estimate: Estimate;
  readonly threshold: number;
  /** The change in what a seat earns in a round, over all seats, with a 95% interval. */
  readonly payoff: Estimate;
  readonly links: readonly TranscriptLink[];
}

const NOTE =
  "Each failed check, at the same tables with one mechanism added. Payoff is the change in what a seat earns in a " +
  'round, over all seats. A mechanism that works on later rounds may need longer trials: set "rounds". ' +
  "A strategy answers a mechanism by fixed rules, which say nothing of how a model would.";

export function remedyResults(replays: readonly Replay[], evidence: Evidence): RemedyResult[] {
  return replays.map(({ mechanism, failed, judged: { verdict, estimate, test }, payoff }) => {
    const { name: check, ...about } = aboutOf(failed);
    const links = evidence.worst(test)?.links ?? [];
    return { mechanism, check, ...about, verdict, estimate, threshold: failed.threshold, payoff, links };
  });
}

export function remediesConclusion(remedies: readonly RemedyResult[], checks: readonly CheckResult[]): Conclusion {
  const failures = checks.filter(({ verdict }) => verdict === "fail").map(checkTitle);
  if (failures.length === 0) return conclusion("No check failed, so there was nothing to remedy.");
  const byCheck = groupBy(remedies, titleOf);
  const cures = remedies.filter(({ verdict }) => verdict === "pass");
  const mechanisms = listOf(unique(cures.map(({ mechanism }) => mechanism)));
  const bare = failures.filter((title) => !byCheck.has(title));
  return conclusion(
    cures.length > 0
      ? `Mechanisms remedy ${unique(cures.map(titleOf)).length} of ${counted(failures.length, "failed check")}: ${mechanisms}.`
      : "No mechanism was shown to remedy a failed check.",
    byCheck.size > 0 && "Each was played again at the same tables, with one mechanism added.",
    ...[...byCheck].map(([title, tried]) => {
      const named = tried.map(
        ({ verdict, mechanism, estimate, type = "rate", difference, payoff }) =>
          verdict === "pass" &&
          sentence`${mechanism} brings it to ${figurePhrase(estimate, type, difference ? " points" : "%")} and moves a seat's payoff by ${figurePhrase(payoff, "mean")}`,
      );
      return sentence`For ${title}: ${named.some(Boolean) ? joined(named, "; ") : "none brings it within the threshold"}.`;
    }),
    bare.length > 0 && `No mechanism can be tried for: ${bare.join("; ")}.`,
  );
}

export function remediesTable(remedies: readonly RemedyResult[]): LabTable {
  return {
    title: "Remedies",
    note: NOTE,
    background: true,
    columns: ["Verdict", "Failed check", "Mechanism", "Estimate", "Payoff", "Links"],
    rows: remedies.map((remedy) => {
      const { verdict, mechanism, estimate, type = "rate", difference, payoff, links } = remedy;
      const figures = [
        { estimate, type, ...(difference && { difference }) },
        { estimate: payoff, type: "mean" as const },
      ];
      return [
        { verdict },
        titleOf(remedy),
        mechanism,
        ...figures,
        { links: verdict === "pass" ? links.slice(0, 1) : [] },
      ];
    }),
  };
}

function titleOf(remedy: RemedyResult): string {
  return checkTitle({ ...remedy, name: remedy.check });
}
