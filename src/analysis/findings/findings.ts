import { detailed, type Finding, finding, type GivenFinding, withAnswer } from "../../kernel/findings.ts";
import { capitalised, count, valueText } from "../../kernel/format.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { type FigurePart, type Part, sentence } from "../../kernel/sentence.ts";
import { listOf } from "../../kernel/wording.ts";
import { isScripted } from "../cast.ts";
import { headlineMetrics } from "../metric-choice.ts";
import type { ConditionResult, Warning } from "../types.ts";
import type { WorldStudy } from "../world-study.ts";
import { evidenceOf, subjectOf } from "./evidence.ts";

const MOST_FINDINGS = 6;
const WIDE = 0.1;

/** @param worlds Each with its own findings, if it has any. */
export function findingsFor(
  worlds: readonly { readonly study: WorldStudy; readonly findings: readonly GivenFinding[] }[],
  conditions: readonly ConditionResult[],
  warnings: readonly Warning[],
): Finding[] {
  const played = worlds.filter(({ study }) => study.played.length > 0);
  if (played.length === 0) return [finding("no-trials", "No trial has finished yet.")];
  const share = Math.ceil(MOST_FINDINGS / played.length);
  const finished = conditions.filter(({ trials }) => trials.done > 0);
  return [
    ...played.flatMap(({ study, findings }) =>
      (findings.length > 0 ? findings.map(withAnswer) : generalFindings(study)).slice(0, share).map(withWidthExplained),
    ),
    ...reservations(finished, warnings),
  ];
}

/** "100% (72.2 to 100)" looks like a fault to whoever has just read of thousands of answers. */
function withWidthExplained(found: Finding): Finding {
  const figure = found.parts.find(isWide);
  if (!figure) return found;
  const { value, estimate, outOf } = figure;
  const counts = outOf !== undefined && `That ${value} is ${count(estimate.mean ? outOf : 0)} of ${count(outOf)}. `;
  const why = sentence`${counts}The interval is wide: ${estimate.n} trials that all gave ${value} cannot rule out that ${valueText(reachOf(estimate), "rate")} of others would differ.`;
  const { details } = found;
  const beside = details.findIndex(({ parts }) => parts.some(isWide));
  return detailed(found, beside < 0 ? [why, ...details] : details.with(beside, sentence`${details[beside]} ${why}`));
}

function isWide(part: Part): part is FigurePart {
  return part.type === "figure" && part.value.endsWith("%") && Boolean(part.interval) && reachOf(part.estimate) > WIDE;
}

/** How far the interval reaches from a rate that is all or nothing. */
function reachOf({ mean, low, high }: Estimate): number {
  if (mean === 0 && low === 0) return high ?? 0;
  return mean === 1 && high === 1 ? 1 - (low ?? 1) : 0;
}

/** Findings that need no knowledge of the world. */
function generalFindings(study: WorldStudy): Finding[] {
  const evidence = evidenceOf(study);
  return headlineMetrics(study.metrics)
    .slice(0, 3)
    .flatMap((metric, index) => [
      ...evidence.spread(metric, capitalised(subjectOf(study.metrics[metric] ?? { label: metric, type: "mean" }))),
      ...(index < 2 ? evidence.betweenConditions(metric) : []),
      ...(index < 1 ? evidence.betweenPlayers(metric) : []),
    ]);
}

/** Findings get quoted without the warnings below them, so they carry the gravest along. */
function reservations(played: readonly ConditionResult[], warnings: readonly Warning[]): Finding[] {
  if (played.every(isScripted)) {
    const text = "Every player here is a scripted strategy, so these figures say nothing about any language model.";
    return [finding("scripted", text)];
  }
  const reasons = [
    ...(warnings.some(({ kind }) => kind === "missing-answers") ? ["answers are missing"] : []),
    ...(warnings.some(({ code }) => code === "copies") ? ["some trials are copies of each other"] : []),
  ];
  if (reasons.length === 0) return [];
  return [
    finding("less-certain", `These figures are less certain than their intervals say, because ${listOf(reasons)}.`),
  ];
}
