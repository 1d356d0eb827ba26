import { type Finding, finding, type GivenFinding, withAnswer } from "../../kernel/findings.ts";
import { capitalised } from "../../kernel/format.ts";
import { listOf } from "../../kernel/wording.ts";
import { isScripted } from "../cast.ts";
import { headlineMetrics } from "../metric-choice.ts";
import type { ConditionResult, Warning } from "../types.ts";
import type { WorldStudy } from "../world-study.ts";
import { withWidthExplained } from "./all-or-nothing.ts";
import { evidenceOf, subjectOf } from "./evidence.ts";

const MOST_FINDINGS = 6;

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
