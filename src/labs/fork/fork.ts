import type { ConditionSummary } from "../../analysis/summary.ts";
import { unique } from "../../kernel/collections.ts";
import type { Supplied } from "../../players/spec.ts";
import { type Runner, type RunOptions, withRunner } from "../../run/runner.ts";
import { loadStudy, type StudyInput } from "../../study/load.ts";
import { resolveWorld } from "../../study/resolve-world.ts";
import { worldKey } from "../../study/study.ts";
import { answersOf, checkCounts, conditionOf, playStudy, recruiter, summaryOf } from "../compose.ts";
import type { LabReport } from "../lab-report.ts";
import { branchesOf, type WhatIf } from "./branches.ts";
import { effectsOf } from "./effects.ts";
import { findParent, type Parent } from "./parent.ts";
import { questionsIn, rehearse } from "./rehearse.ts";
import { forkReport } from "./report.ts";
import type { Findings, PlayedBranch } from "./result.ts";
import { checkTrust, type Trust } from "./trust.ts";

const LONGEST_TITLE = 60;

export interface ForkOptions extends RunOptions, WhatIf, Trust {
  /** The run file or `postgres://` URL that holds the trial. The branches are added to it. */
  readonly run: string;
  /** A label or an id. It may be left out where the main study has one condition. */
  readonly condition?: string;
  /** Which of its trials. The default is 1. */
  readonly trial?: number;
  /** Replicates of each branch. The default is 10. */
  readonly trials?: number;
  /** The study that was run, where it held functions, models or a world as objects. */
  readonly study?: StudyInput;
  /** The same objects, by the keys under which the run names them. */
  readonly supplied?: Supplied;
}

export interface ForkResult extends Findings {
  readonly report: LabReport;
}

/** Replays a recorded trial up to a point at no cost, and plays on from there with and without a change. */
export function fork(options: ForkOptions): Promise<ForkResult> {
  return withRunner(options.run, options, (runner) => playFork(runner, options), "write");
}

async function playFork(runner: Runner, options: ForkOptions): Promise<ForkResult> {
  const { store } = runner;
  const { round, seat, trials: replicates = 10 } = options;
  checkCounts({ trials: replicates });
  const parent = await findParent(store, options.condition, options.trial ?? 1);
  checkTrust(parent.condition, options);
  const source = options.study && (await loadStudy(options.study, { cwd: options.cwd }));
  const supplied = new Map([...(source?.supplied ?? []), ...(options.supplied ?? [])]);
  const world = await resolveWorld(parent.condition.world, supplied);
  const asked = await questionsIn(store, world, parent, round);
  const recruit = recruiter(options, world, supplied);
  const { changes, gist, ...specs } = await branchesOf(options, { parent, world, asked, recruit });
  const unchanged = conditionOf(specs.unchanged, "unchanged", replicates);
  const changed = changes.length > 0 ? conditionOf(specs.changed, "changed", replicates) : unchanged;
  await rehearse(store, world, changed);

  const { id, label } = parent.condition;
  const study = {
    name: `fork-${changed.id.slice(0, 8)}`,
    title: `Round ${round}: ${abridged(gist || "no change")} (fork of trial ${parent.trial.trial})`,
    description: `A replay of trial ${parent.trial.trial} of "${label}".`,
    conditions: unique([unchanged, changed]),
    baseline: unchanged.label,
    published: [],
    metrics: { [worldKey(world)]: world.metrics },
    supplied,
  };
  await playStudy(runner, study);

  const [before, after] = [await summaryOf(store, unchanged, world), await summaryOf(store, changed, world)];
  const touched = [...(seat === undefined ? [] : [seat]), ...Object.keys(changed.branch?.seats ?? {}).map(Number)];
  const trials = { recorded: [parent.trial], unchanged: before.trials, changed: after.trials };
  const findings: Findings = {
    parent: { condition: id, label, trial: parent.trial.trial },
    point: { round, kind: changed.branch?.question?.kind, seat },
    changes,
    replicates,
    unchanged: playedBranch(before, parent),
    changed: playedBranch(after, parent),
    effects: await effectsOf(store, world, trials, touched),
  };
  const report = forkReport(study, world.metrics, findings, changed);
  await store.saveDocument(study.name, report);
  return { ...findings, report };
}

function abridged(text: string): string {
  const characters = [...text];
  return characters.length > LONGEST_TITLE ? `${characters.slice(0, LONGEST_TITLE).join("")}…` : text;
}

function playedBranch(summary: ConditionSummary, parent: Parent): PlayedBranch {
  const games = summary.trials.map(({ fingerprint }) => fingerprint);
  return {
    condition: summary.condition.id,
    distinct: new Set(games).size,
    sameAsParent: games.filter((game) => game === parent.trial.fingerprint).length,
    answers: answersOf(summary),
  };
}
