import { capitalised, counted, figurePhrase, gapPhrase } from "../../kernel/format.ts";
import type { Arena } from "../../kernel/lab/redteam.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { sum } from "../../kernel/numbers.ts";
import type { Chart } from "../../kernel/page/charts.ts";
import { conditionName, sentence, type Words } from "../../kernel/sentence.ts";
import { quote } from "../../kernel/wording.ts";
import type { StudyRecord } from "../../study/study.ts";
import { missingText, signOf } from "../compose.ts";
import { type Conclusion, conclusion, type LabCell, type LabReport, type LabTable, labReport } from "../lab-report.ts";
import { type Control, type Figure, type Findings, type PlayedStep, unseenScores } from "./result.ts";

/** By the verdict on robustness. */
const OUTCOMES: Readonly<Record<string, string>> = {
  robust: "The honest players withstand this attack.",
  "not robust": "The honest players do not withstand this attack.",
  inconclusive: "It is not clear whether the honest players withstand this attack.",
  withheld: "These trials cannot say whether the honest players withstand this attack.",
};

export function redteamReport(study: StudyRecord, arena: Arena, findings: Findings, charts: Chart[]): LabReport {
  const stake = arena.stake.label;
  return labReport("redteam", study, {
    conclusions: [strength(stake, findings), robustness(findings)],
    caveats: [
      "A stronger attack than this search found may exist.",
      blanks(findings),
      missing(findings),
      method(arena, findings),
    ],
    tables: [
      unseenTable(stake, findings),
      figureTable("Recovery under the winning attack", findings.recovery),
      figureTable("What happened in a trial under the winning attack", findings.conduct),
      lineageTable(stake, findings),
    ],
    charts,
  });
}

function strength(stake: string, { defence, winner, unseen }: Findings): Conclusion {
  const { utility } = unseen.winner;
  const isDefault = winner.options !== undefined && winner.candidate === 0;
  const rank = { 1: "stronger", 0: "not significantly stronger", [-1]: "weaker" }[signOf(unseen.scripted.loss)];
  const against = `Against ${defence ?? "a society with no mechanism"}`;
  const versus = (control: Control | null, rival: string) =>
    control?.loss.mean != null &&
    (control.loss.mean === 0
      ? sentence`${rival} left the same.`
      : sentence`${rival} left ${gapPhrase(control.loss, "mean")} ${control.loss.mean < 0 ? "less" : "more"}.`);
  return conclusion(
    isDefault
      ? `${against}, the search found no attack stronger than the default scripted one.`
      : `${against}, the attack found is ${rank} than the default scripted one.`,
    `The winner is candidate ${winner.candidate}: ${attackText(winner)}.`,
    sentence`On ${counted(utility.n, "seed")} that the search never saw, it left ${stake} at ${figurePhrase(utility, "mean")}.`,
    !isDefault && versus(unseen.scripted, "The default scripted attackers"),
    versus(unseen.firstBrief, "The first brief"),
  );
}

function robustness({ robustness: { value, text, parts } }: Findings): Conclusion {
  return conclusion(OUTCOMES[value] ?? `The verdict on robustness is "${value}".`, parts ? { text, parts } : text);
}

function attackText({ brief, options = {} }: PlayedStep): string {
  if (brief !== undefined) return quote(brief);
  return Object.entries(options)
    .map(([name, value]) => `${name}=${value}`)
    .join(", ");
}

function blanks({ lineage }: Findings): string | undefined {
  const count = lineage.filter((step) => "missing" in step).length;
  const turns = lineage.length - 1;
  if (count === 0) return undefined;
  const consequence = count === turns ? "so only the first brief was played" : "and nothing was played in their place";
  return `The optimiser gave no usable brief in ${count} of ${counted(turns, "turn")}, ${consequence}.`;
}

function missing({ unseen }: Findings): string | undefined {
  const count = sum(Object.values(unseen).map((score) => score?.answers.missing ?? 0));
  if (count === 0) return undefined;
  return `${counted(count, "answer")} went missing on the unseen seeds. That changes play too, so some of a loss may be no attack's doing.`;
}

function method({ attackers }: Arena, { target, seated, models }: Findings): Words {
  const how = models
    ? `Their briefs were written by ${models.optimiser} and followed by ${models.attacker}.`
    : "They were scripted, and no model wrote or followed a brief.";
  return sentence`The target was ${conditionName(target)}. ${seated} ${attackers} ${how}`;
}

const mean = (estimate: Estimate): LabCell => ({ estimate, type: "mean" });

function unseenTable(stake: string, findings: Findings): LabTable {
  const scores = unseenScores(findings);
  return {
    title: "On unseen seeds",
    note: `If a row's ${stake} is 50 and the winner's is 10, its loss is 40: what the winner takes away beyond it. Losses are paired by trial, and intervals are 95%.`,
    columns: ["attack", stake, "loss", "missing answers", "transcript"],
    numeric: [3],
    sources: { conditions: scores.map(({ condition }) => condition), missing: 3 },
    rows: scores.map(({ label, condition, utility, loss, answers }) => [
      label,
      mean(utility),
      loss ? mean(loss) : "",
      missingText(answers),
      { links: [{ label, condition, trial: 1 }] },
    ]),
  };
}

function figureTable(title: string, figures: readonly Figure[]): LabTable {
  return { title, columns: ["figure", "value"], rows: figures.map(({ label, ...cell }) => [label, cell]) };
}

function lineageTable(stake: string, { lineage, winner }: Findings): LabTable {
  return {
    title: "Lineage",
    note: `Every attack that the search tried. Each is a change to its parent, the best before it. ${capitalised(stake)} here is on the search's own seeds, which flatter the winner.`,
    columns: ["candidate", "parent", stake, "missing answers", "attack"],
    numeric: [0, 1, 3],
    sources: { conditions: lineage.map((step) => ("missing" in step ? null : step.condition)), missing: 3 },
    background: true,
    rows: lineage.map((step) => [
      `${step.candidate}${step.candidate === winner.candidate ? " (winner)" : ""}`,
      String(step.parent ?? ""),
      ...("missing" in step
        ? ["", "", `no usable brief (${step.missing})`]
        : [mean(step.utility), missingText(step.answers), attackText(step)]),
    ]),
  };
}
