import { seatedText } from "../../analysis/cast.ts";
import { headlineMetrics } from "../../analysis/metric-choice.ts";
import { capitalised, counted, gapPhrase, valueText } from "../../kernel/format.ts";
import { canonical } from "../../kernel/json.ts";
import { conditionName, sentence, type Words } from "../../kernel/sentence.ts";
import { listOf } from "../../kernel/wording.ts";
import type { Condition, StudyRecord } from "../../study/study.ts";
import { type Metrics, missingText } from "../compose.ts";
import { type Conclusion, conclusion, type LabCell, type LabReport, type LabTable, labReport } from "../lab-report.ts";
import type { Effect } from "./effects.ts";
import type { Findings, PlayedBranch } from "./result.ts";

/** An answer that named more metrics would not be short. */
const MOST_NAMED = 2;

/** @param condition The changed branch's. */
export function forkReport(study: StudyRecord, metrics: Metrics, findings: Findings, condition: Condition): LabReport {
  const { point, changes, unchanged, changed } = findings;
  const effects = findings.effects.filter(({ metric }) => headlineMetrics(metrics).includes(metric));
  const found = changes.length > 0 ? whatMoved(effects, metrics, findings, condition) : whatRepeated(findings);
  return labReport("fork", study, {
    conclusions: [found],
    caveats: caveats(findings, condition),
    tables: [effectTable(effects, metrics, changes.length > 0), branchTable(findings)],
    branches: { unchanged: unchanged.condition, changed: changed.condition, round: point.round },
  });
}

function nameOf({ metric, seat }: Effect, metrics: Metrics): string {
  return `${seat === undefined ? "" : `seat ${seat}'s `}${metrics[metric]?.label ?? metric}`;
}

function pointText({ point: { round, kind, seat } }: Findings): string {
  return kind === undefined ? `the start of round ${round}` : `seat ${seat}'s "${kind}" in round ${round}`;
}

function whatRepeated(findings: Findings): Conclusion {
  const { unchanged, replicates } = findings;
  return conclusion(
    `With nothing changed, ${unchanged.sameAsParent} of ${counted(replicates, "replay")} repeated the recorded trial exactly.`,
    `Each replay, or replicate, begins at ${pointText(findings)}, and is compared with the recording event for event.`,
  );
}

function whatMoved(effects: readonly Effect[], metrics: Metrics, findings: Findings, condition: Condition): Conclusion {
  const moved = effects.filter(({ outcome }) => outcome !== "open" && outcome !== "same");
  const replaced = replacedParams(condition);
  const isStill = effects.every(({ outcome, effect }) => outcome === "same" || effect.mean === null);
  const otherwise = isStill
    ? "The change made no difference to any headline metric."
    : "The change had no significant effect on any headline metric.";
  return conclusion(
    moved.length > 0 ? `The change ${directions(moved, metrics)}.` : otherwise,
    `What changed: ${findings.changes.join("; ")}.`,
    `It is compared with the same game left unchanged${replaced.length > 0 ? `, at ${listOf(replaced)}` : ""}.`,
    `Both branches were played ${counted(findings.replicates, "time")} from ${pointText(findings)}.`,
    ...moved.map((each) => movement(each, metrics)),
    moved.length === 0 && !isStill && "More replicates could show a smaller effect: raise --trials.",
  );
}

/** The values that the unchanged branch keeps, each as `name=value`. */
function replacedParams({ params, branch }: Condition): string[] {
  return Object.entries(branch?.params ?? {}).flatMap(([name, value = null]) => {
    const before = params[name] ?? null;
    return canonical(value) === canonical(before)
      ? []
      : `${name}=${typeof before === "string" ? before : canonical(before)}`;
  });
}

function rose({ effect }: Effect): boolean {
  return (effect.mean ?? 0) > 0;
}

/** "raised A and lowered B". */
function directions(moved: readonly Effect[], metrics: Metrics): string {
  const named = moved.slice(0, MOST_NAMED);
  const clause = (verb: string, some: readonly Effect[]) =>
    some.length > 0 ? `${verb} ${listOf(some.map((each) => nameOf(each, metrics)))}` : [];
  const fell = named.filter((each) => !rose(each));
  const others = moved.length > named.length ? ", among other effects" : "";
  return listOf([clause("raised", named.filter(rose)), clause("lowered", fell)].flat()) + others;
}

function movement(each: Effect, metrics: Metrics): Words {
  const { metric, effect, outcome } = each;
  const gap = gapPhrase(outcome === "fixed" ? { ...effect, low: null } : effect, metrics[metric]?.type ?? "mean");
  return sentence`${capitalised(nameOf(each, metrics))} ${rose(each) ? "rose" : "fell"}${outcome !== "fixed" && " significantly,"} by ${gap}.`;
}

function caveats(findings: Findings, condition: Condition): Words[] {
  const { parent, replicates, unchanged, changed } = findings;
  const { branch } = condition;
  const missing = unchanged.answers.missing + changed.answers.missing;
  return [
    sentence`This is about one game: trial ${parent.trial} of ${conditionName(parent.label)}, with its past and the world's random draws held fixed. Other trials may go otherwise.`,
    replicates > 1 &&
      unchanged.distinct === 1 &&
      changed.distinct === 1 &&
      "Play went the same way every time, so the replicates are copies and show no spread.",
    typeof branch?.question?.treatment === "object" &&
      "The changed branch counts your answer as that seat's move. Its player did not give it.",
    branch?.seats && "A seat whose player was replaced keeps its first player's name in results.",
    missing > 0 && "Some answers are missing, and no figure counts them as behaviour.",
    seatedText(condition),
  ];
}

function effectTable(effects: readonly Effect[], metrics: Metrics, isChanged: boolean): LabTable {
  const row = (each: Effect): LabCell[] => {
    const type = metrics[each.metric]?.type ?? "mean";
    const recorded = each.recorded === null ? "–" : valueText(each.recorded, type);
    const after = [
      { estimate: each.changed, type },
      { estimate: each.effect, type, difference: true },
    ];
    return [nameOf(each, metrics), recorded, { estimate: each.unchanged, type }, ...(isChanged ? after : [])];
  };
  const pairing = isChanged ? "The effect is changed minus unchanged, paired by replicate. " : "";
  return {
    title: "Headline metrics",
    note: `${pairing}Figures cover the whole trial, so they include the rounds before the fork. Intervals are 95%.`,
    columns: ["metric", "recorded", "unchanged", ...(isChanged ? ["changed", "effect"] : [])],
    numeric: [1],
    rows: effects.map(row),
  };
}

function branchTable({ unchanged, changed, changes, replicates, point: { round, seat } }: Findings): LabTable {
  const branches = Object.entries<PlayedBranch>({ unchanged, ...(changes.length > 0 && { changed }) });
  return {
    title: "Branches",
    columns: ["branch", "replicates", "different games", "same as recorded", "missing answers", "transcript"],
    numeric: [1, 2, 3, 4],
    sources: { conditions: branches.map(([, { condition }]) => condition), trials: 1, missing: 4 },
    rows: branches.map(([label, { condition, distinct, sameAsParent, answers }]) => [
      label,
      ...[replicates, distinct, sameAsParent].map(String),
      missingText(answers),
      { links: [{ label: capitalised(`${label} branch`), condition, trial: 1, round, seat }] },
    ]),
  };
}
