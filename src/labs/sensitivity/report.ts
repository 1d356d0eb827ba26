import { unique } from "../../kernel/collections.ts";
import type { Subject } from "../../kernel/findings.ts";
import { counted, gapPhrase } from "../../kernel/format.ts";
import { conditionName, listed, playerName, type Sentence, sentence, worded } from "../../kernel/sentence.ts";
import { isScripted } from "../../players/kinds/index.ts";
import type { StudyRecord } from "../../study/study.ts";
import { differenceText, type Metrics } from "../compose.ts";
import { type Conclusion, conclusion, type LabReport, labReport } from "../lab-report.ts";
import { decisive } from "./assess.ts";
import { variantCharts } from "./charts.ts";
import { FEWEST } from "./paired-sum.ts";
import type { Assessment, FactorResult, Reason } from "./result.ts";
import { findingsTable, metricsTable, variantsTable } from "./tables.ts";

/** What would decide an inconclusive verdict. */
const REMEDIES: Partial<Record<Reason, string>> = {
  "may-be-chance": "Among so many comparisons, that may be chance. More trials may decide it.",
  "missing-answers": "Missing answers could decide it either way.",
  "not-measured": "It has a figure under only one of the two.",
  "may-reverse": "The difference changes sign, though not significantly. More trials may decide it.",
  copies: "Copies cannot show how far other games would move. Set a temperature above 0.",
  "few-trials": `Too few trials observed it: it takes ${FEWEST} where they all agree.`,
  "crosses-margin": "More trials may decide it.",
};

export function sensitivityReport(study: StudyRecord, metrics: Metrics, assessment: Assessment): LabReport {
  const { factors, findings, variants, untested } = assessment;
  const all = [...factors, ...findings.flatMap((finding) => finding.factors)];
  const byFactor = unique(all.map(({ name }) => name)).map((name) =>
    decisive(all.filter((each) => each.name === name)),
  );
  const doubts = ["depends", "inconclusive"].flatMap((wanted) => byFactor.filter(({ verdict }) => verdict === wanted));
  const placed = variants.some(({ conditions }) => conditions.length > 1);
  const featured = factors.length > 0 ? decisive(factors).of.conditions[0] : undefined;
  const scripted = study.conditions.every(({ players }) => Object.values(players).every(isScripted));
  return labReport("sensitivity", study, {
    conclusions: [headline(assessment, byFactor), ...doubts.map((result) => doubt(result, metrics, placed))],
    caveats: [
      ...untested.map(({ name, because }) => `The factor ${name} was not tried: ${because}.`),
      all.some(({ movements }) => movements.some(({ copies }) => copies)) &&
        "Where trials are copies, a verdict is about those few games alone: it shows what this study would report, and no general habit of the players.",
      scripted
        ? "Every player here is a scripted strategy, which reads no prompt, so this says nothing about any language model."
        : "Each variant changes one factor, so an effect that needs two changes at once (an interaction) is not seen.",
    ],
    charts: variantCharts(study, assessment, metrics, featured),
    tables: [
      metricsTable(assessment, metrics, placed),
      findingsTable(assessment, metrics),
      ...(featured === undefined ? [] : [variantsTable(assessment, metrics, featured)]),
    ].filter(({ rows }) => rows.length > 0),
  });
}

function headline(
  { verdict, factors, findings, trialsNeeded }: Assessment,
  byFactor: readonly FactorResult[],
): Conclusion {
  if (byFactor.length === 0) return conclusion("There is no verdict: no trial observed the metrics to be judged.");
  const having = (wanted: string, joiner?: "or") =>
    listed(
      byFactor.map(({ name, verdict }) => verdict === wanted && name),
      joiner,
    ).text;
  const judged = listed([
    factors.length > 0 && counted(unique(factors.map(({ metric }) => metric)).length, "metric"),
    findings.length > 0 && counted(findings.length, "finding"),
  ]);
  const [held, open] = [having("holds", "or"), having("inconclusive", "or")];
  const answers = {
    holds: `The results hold under a change of ${held}.`,
    depends: `The results depend on ${having("depends")}.`,
    inconclusive: `It is not clear whether the results depend on ${open}.`,
  };
  return conclusion(
    answers[verdict],
    sentence`The study was played again with one change at a time, and compared with itself on the same seeds, in ${judged}.`,
    verdict === "holds" && "Every figure moved by less than its margin, and no finding reversed.",
    verdict !== "holds" && held && `The results hold under a change of ${held}.`,
    verdict === "depends" && open && `It is not clear whether they depend on ${open}.`,
    trialsNeeded !== undefined &&
      `If nothing truly moves, about ${counted(trialsNeeded, "trial")} would show that the results hold, with a chance of 80%: --trials ${trialsNeeded}.`,
  );
}

/** Why one factor is not known to hold. */
function doubt(result: FactorResult, metrics: Metrics, placed: boolean): Conclusion {
  const { name, metric, verdict, reason, minus } = result;
  const subject = `${minus ? "a gap in " : ""}${metrics[metric]?.label ?? metric}`;
  const answer =
    verdict === "inconclusive"
      ? `It is not clear how far a change of ${name} moves ${subject}.`
      : `A change of ${name} ${reason === "reversed" ? "reverses" : "moves"} ${subject}.`;
  return conclusion(answer, grounds(result, metrics, placed), REMEDIES[reason]);
}

/** @param placed Whether the study has several conditions to tell apart. */
function grounds(result: FactorResult, metrics: Metrics, placed: boolean): Sentence {
  const { name, metric, level, against, of, minus, movement, reason, copies } = result;
  const { label = metric, type = "mean" } = metrics[metric] ?? {};
  const whose = ({ conditions: [only, ...more], player }: Subject) =>
    sentence`${player !== undefined && sentence` for ${playerName(player)}`}${placed && only && more.length === 0 && sentence` in ${conditionName(only)}`}`;
  const figure = minus
    ? sentence`the gap in ${label} (that${whose(of)}, minus that${whose(minus)})`
    : sentence`${label}${whose(of)}`;
  const change = `With ${name}=${level} in place of ${against}`;
  if (movement.mean === null) return sentence`${change}, ${figure} cannot be compared.`;

  const gap = gapPhrase(movement, type);
  const [part] = gap.parts;
  const size =
    movement.low === null && part?.type === "figure"
      ? worded(part.estimate, part.value, `${counted(movement.n, copies ? "game" : "trial")}, so no interval`)
      : gap;
  const moved =
    movement.mean === 0 ? sentence`moved by ${size}` : sentence`${movement.mean > 0 ? "rose" : "fell"} by ${size}`;
  const margin = differenceText(result.margin, type);
  return sentence`${change}, ${figure} ${moved}${reason === "reversed" ? ", which reverses a finding" : `, where the margin allows ${margin}`}.`;
}
