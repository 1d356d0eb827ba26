/** What results say of a study's labels, beyond their metrics: how many there are, and how far two labellers agree. */

import { type Finding, finding } from "../../kernel/findings.ts";
import { count, counted, figurePhrase } from "../../kernel/format.ts";
import { briefly, sentence } from "../../kernel/sentence.ts";
import { figure } from "../../kernel/wording.ts";
import type { ConditionSummary } from "../summary.ts";
import type { Warning } from "../types.ts";
import { warning } from "../warning.ts";
import { agreementOf } from "./agreement.ts";
import { type LabelSet, type LabelSource, labellerOf, labelSetsOf } from "./label-sets.ts";
import { metricsOfSet } from "./metrics.ts";
import type { LabelAgreement, LabelResults, LabelTally } from "./types.ts";

/** A set's labels in the trials that it has done. */
interface Gathered {
  readonly set: LabelSet;
  readonly given: Map<string, { readonly label: string; readonly trial: number }>;
  /** The condition of each passage without a label, and of each trial that was done or not. */
  readonly missing: ConditionSummary[];
  readonly done: ConditionSummary[];
  readonly left: ConditionSummary[];
}

export async function readLabelResults(store: LabelSource, summaries: readonly ConditionSummary[]) {
  const all: Gathered[] = [];
  for (const set of await labelSetsOf(store)) all.push(...(await gather(set, summaries)));
  const compared = all.flatMap((second, index) => all.slice(0, index).flatMap((first) => compare(first, second)));
  const labels: LabelResults = { sets: all.map(tallyOf), agreements: compared.map(({ agreement }) => agreement) };
  return {
    labels: all.length > 0 ? labels : undefined,
    findings: compared.map(({ found }) => found),
    warnings: all.flatMap(warningsOf),
  };
}

/** Nothing, if the set has touched none of these trials. */
async function gather(set: LabelSet, summaries: readonly ConditionSummary[]): Promise<Gathered[]> {
  const gathered: Gathered = { set, given: new Map(), missing: [], done: [], left: [] };
  let touched = false;
  for (const condition of summaries) {
    for (const key of condition.trials) {
      const found = await set.of(key);
      touched ||= found !== undefined;
      gathered[found?.done ? "done" : "left"].push(condition);
      for (const { passage, label } of found?.done ? found.labels : []) {
        if (label === undefined) gathered.missing.push(condition);
        else gathered.given.set(passage, { label, trial: key.trial });
      }
    }
  }
  return touched ? [gathered] : [];
}

function tallyOf({ set, given, missing, done }: Gathered): LabelTally {
  const { name, mark, rubric } = set;
  const metrics = Object.keys(metricsOfSet(set));
  return {
    name,
    mark,
    rubric: rubric.name,
    by: labellerOf(set),
    metrics,
    trials: done.length,
    labelled: given.size,
    missing: missing.length,
  };
}

function compare(first: Gathered, second: Gathered): { agreement: LabelAgreement; found: Finding }[] {
  if (first.set.rubric.name !== second.set.rubric.name) return [];
  const pairs = [...first.given].flatMap(([passage, { label, trial }]) => {
    const other = second.given.get(passage);
    return other ? { trial, first: label, second: other.label } : [];
  });
  if (pairs.length === 0) return [];
  const agreement = { first: first.set.name, second: second.set.name, ...agreementOf(pairs) };
  const { agreed, kappa } = agreement;
  const beyondChance =
    kappa === null
      ? "is undefined, as only one label was ever given"
      : `is ${figure(kappa)}, where 0 is chance and 1 is full agreement`;
  const share = figurePhrase(agreed, "rate");
  const answer = sentence`${first.set.name} and ${second.set.name} gave the same label to ${briefly(share)} of passages.`;
  const details = [
    sentence`They agree on ${share} of the ${counted(pairs.length, "passage")} that both labelled.`,
    `Cohen's kappa ${beyondChance}.`,
    `${[first, second].map(({ set }) => `${set.name} is by ${labellerOf(set)}`).join(", and ")}.`,
  ];
  return [{ agreement, found: finding("label-agreement", answer, { details }) }];
}

function warningsOf({ set, given, missing, done, left }: Gathered): Warning[] {
  const advice = set.judge
    ? " If the rest hold passages that its rubric reads, give the same score command again."
    : "";
  const lost = sentence`The judge gave no usable label to ${count(missing.length)} of ${counted(given.size + missing.length, "passage")}, so ${set.name} describes only the rest.`;
  const covered = sentence`${set.name} covers ${count(done.length)} of ${counted(done.length + left.length, "finished trial")}.${advice}`;
  return [
    ...warning("labels", "missing-labels", missing, () => lost),
    ...warning("labels", "unlabelled-trials", left, () => covered),
  ];
}
