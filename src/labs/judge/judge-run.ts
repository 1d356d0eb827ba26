import { TrialReader } from "../../analysis/conclusions/trial-reader.ts";
import { type LabelSet, labelSetsOf } from "../../analysis/labels/label-sets.ts";
import { metricsOfSet } from "../../analysis/labels/metrics.ts";
import { readResults } from "../../analysis/results.ts";
import { chooseStudy } from "../../analysis/studies.ts";
import type { Results } from "../../analysis/types.ts";
import { unique } from "../../kernel/collections.ts";
import { InputError, unknownName } from "../../kernel/errors.ts";
import { counted } from "../../kernel/format.ts";
import { MAX_TRIES } from "../../kernel/obtain.ts";
import { GENRES } from "../../kernel/page/transcript.ts";
import type { Rubric, RubricInput } from "../../kernel/rubric.ts";
import { listOf } from "../../kernel/wording.ts";
import { describePlayer } from "../../players/kinds/index.ts";
import { type Runner, type RunOptions, withRunner } from "../../run/runner.ts";
import { withStore } from "../../store/open.ts";
import type { Store } from "../../store/store.ts";
import type { PlayerInput } from "../../study/input.ts";
import type { Tree } from "../../study/tree.ts";
import { Judge, type JudgedTrial } from "./judge.ts";
import { loadRubric } from "./load-rubric.ts";

export interface JudgeOptions extends RunOptions {
  /** A model, an agent of any kind, or `human`. */
  readonly judge: PlayerInput;
  /** A shipped rubric's name, a YAML or JSON file, or a rubric itself. */
  readonly rubric: string | RubricInput;
  /** The name of the study whose trials are judged. By default `main`, or else the run's first. */
  readonly study?: string;
  /** Where the paths of the judge and the rubric start. */
  readonly cwd?: string;
}

export interface JudgeResult {
  /** The names of the metrics that the labels became. */
  readonly metrics: readonly string[];
  readonly results: Results;
}

/** Has a judge label the passages of a study's finished trials. The same call again resumes, and pays for nothing twice. */
export async function judgeRun(run: string, options: JudgeOptions): Promise<JudgeResult> {
  const { study, cwd, onNotice } = options;
  const { rubric, tree } = loadRubric(options.rubric, cwd);
  const trials = await withStore(run, "read", async (store) => {
    const finished = await finishedTrials(store, study);
    await checkReads(store, finished, rubric, tree);
    return finished;
  });
  const label = async (runner: Runner) => {
    const judge = await Judge.open(runner, options.judge, rubric, cwd);
    const left = (await judge.mostCalls(trials)) / MAX_TRIES;
    if (left > 0)
      onNotice?.(`${describePlayer(judge.spec)} has up to ${counted(left, "passage")} to label, with a call for each.`);
    await judge.play(trials);
    return resultOf(runner.store, study, (set) => set.judge?.id === judge.id);
  };
  return withRunner(run, options, label, "write");
}

/** @param isNew Picks the sets of labels whose metrics are to be named. */
export async function resultOf(store: Store, study: string | undefined, isNew: (set: LabelSet) => boolean) {
  const metrics = (await labelSetsOf(store)).filter(isNew).flatMap((set) => Object.keys(metricsOfSet(set)));
  return { metrics, results: await readResults(store, { study }) };
}

/** Trial 1 of every condition, then trial 2, so that judging which stops early is balanced. */
async function finishedTrials(store: Store, name: string | undefined): Promise<JudgedTrial[]> {
  const finished = await store.finishedTrials();
  const trials = chooseStudy(await store.studies(), name).conditions.flatMap((condition) =>
    finished.flatMap(({ condition: id, trial }) => (id === condition.id ? { condition, trial } : [])),
  );
  if (trials.length === 0) throw new InputError("No trial has finished yet, so there is nothing to judge.");
  return trials.sort((a, b) => a.trial - b.trial);
}

/** Refuses a rubric that would label nothing, and one that names a kind which would silently be left out. */
async function checkReads(store: Store, trials: readonly JudgedTrial[], { name, reads }: Rubric, tree: Tree) {
  const studies = await store.studies();
  const found = new Set<string>();
  const isSound = (wanted: string) => found.has(wanted) || GENRES.some((genre) => genre === wanted);
  const readsAny = () => reads?.some((wanted) => found.has(wanted)) ?? found.size > 0;
  for (const { condition, trial } of trials) {
    const reader = await TrialReader.open(store, condition, studies, trial);
    for (const { kind, genre = kind } of await reader.passages(trial)) found.add(kind).add(genre);
    if (readsAny() && (reads ?? []).every(isSound)) return;
  }
  if (found.size === 0) throw new InputError("Nobody wrote anything in these trials, so there is nothing to judge.");
  const present = unique(found).sort();
  const stray = reads?.findIndex((wanted) => !isSound(wanted)) ?? -1;
  if (readsAny())
    throw tree.nearest("reads", stray).fault(unknownName("kind of passage", reads?.[stray] ?? "", present));
  throw tree
    .nearest("reads")
    .fault(
      `The rubric "${name}" reads ${listOf(reads ?? [], "or")} passages, and these trials have none. They have: ${present.join(", ")}.`,
    );
}
