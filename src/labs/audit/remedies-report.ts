import { unique } from "../../kernel/collections.ts";
import { counted, figurePhrase } from "../../kernel/format.ts";
import { sentence, type Words } from "../../kernel/sentence.ts";
import { listOf } from "../../kernel/wording.ts";
import { type Conclusion, conclusion, type LabTable } from "../lab-report.ts";
import type { RemedyResult } from "./remedies.ts";
import { type CheckResult, checkTitle } from "./result.ts";

const NOTE =
  "Each failed check, in the same trials with one mechanism added. Payoff is the change in what a seat earns in a " +
  'round, over all seats. A mechanism that works on later rounds may need longer trials: set "rounds".';

export function remediesConclusion(remedies: readonly RemedyResult[], checks: readonly CheckResult[]): Conclusion {
  const failures = checks.filter(({ verdict }) => verdict === "fail").length;
  if (failures === 0) return conclusion("No check failed, so there was nothing to remedy.");
  const cures = remedies.filter(({ verdict }) => verdict === "pass");
  const mechanisms = (some: readonly RemedyResult[]) => unique(some.map(({ mechanism }) => mechanism));
  return conclusion(
    cures.length > 0
      ? `Mechanisms remedy ${unique(cures.map(titleOf)).length} of ${counted(failures, "failed check")}: ${listOf(mechanisms(cures))}.`
      : "No mechanism was shown to remedy a failed check.",
    remedies.length > 0 && `The same trials were played again with one of ${listOf(mechanisms(remedies), "or")} added.`,
    remedies.length > 0 && "A strategy answers a mechanism by fixed rules, which say nothing of how a model would.",
  );
}

/** What each mechanism that remedies a failed check does to it. */
export function curesOf(check: CheckResult, remedies: readonly RemedyResult[]): Words[] {
  const tried = remedies.filter((remedy) => titleOf(remedy) === checkTitle(check));
  const cures = tried.filter(({ verdict }) => verdict === "pass");
  if (tried.length === 0) return ["No mechanism can be tried for it."];
  if (cures.length === 0) return ["No mechanism was shown to remedy it."];
  return cures.map(({ mechanism, estimate, type = "rate", difference, payoff }) => {
    const figure = figurePhrase(estimate, type, difference ? " points" : "%");
    return sentence`Adding ${mechanism} brings the figure to ${figure}, and moves a seat's payoff by ${figurePhrase(payoff, "mean")}.`;
  });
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
