import { TrialReader } from "../../analysis/conclusions/trial-reader.ts";
import { labelsOfBatch } from "../../analysis/labels/judged.ts";
import { type IdentifiedPassage, isReadBy, readPassages } from "../../analysis/labels/passages.ts";
import { groupBy } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { canonical, digest } from "../../kernel/json.ts";
import { sum } from "../../kernel/numbers.ts";
import { MAX_TRIES } from "../../kernel/obtain.ts";
import { deriveSeed } from "../../kernel/random.ts";
import type { Label, Rubric } from "../../kernel/rubric.ts";
import type { World } from "../../kernel/world.ts";
import { identityOf } from "../../players/kinds/index.ts";
import type { PlayerSpec, Supplied } from "../../players/spec.ts";
import type { Runner } from "../../run/runner.ts";
import { trialName } from "../../run/schedule.ts";
import { type Batch, extendJudging } from "../../store/judgings.ts";
import type { TrialKey } from "../../store/records.ts";
import type { PlayerInput } from "../../study/input.ts";
import { type Condition, worldKey } from "../../study/study.ts";
import { checkPlayable, conditionOf, recruiter, refOf } from "../compose.ts";
import { type BatchParams, judgeWorld } from "./world.ts";

const JUDGE = "judge";

/** How many of one trial's passages are asked about side by side. */
const AT_ONCE = 16;

/** A finished trial whose passages are to be labelled. */
export interface JudgedTrial {
  readonly condition: Condition;
  readonly trial: number;
  /** Only what these seats wrote. By default, all. */
  readonly seats?: readonly number[];
  /** Its world, where the code is at hand. Otherwise the passages are read as the page reads them. */
  readonly world?: World;
}

export type LabelledPassage = IdentifiedPassage & TrialKey & Pick<Label, "label" | "reason" | "missing">;

/** A trial's wanted passages, and the batches that hold them: those that the run has, and a new one for the rest. */
interface Work extends TrialKey {
  readonly passages: readonly IdentifiedPassage[];
  readonly batches: readonly Condition[];
}

/** One player who labels passages by one rubric, with calls that are stored, budgeted and resumed like any other. */
export class Judge {
  /** Finds a wrong player, key or price. It makes no call, and does not change the run. */
  static async open(runner: Runner, player: PlayerInput, rubric: Rubric, cwd?: string): Promise<Judge> {
    if (typeof player === "string" && /^strategy\//i.test(player)) {
      throw new InputError("A strategy cannot judge, as it reads no text. Name a model, an agent or human.");
    }
    const supplied = new Map<string, unknown>([[worldKey(judgeWorld), judgeWorld]]);
    const spec = await recruiter({ ...runner.options, cwd }, judgeWorld, supplied)(JUDGE, player);
    const judge = new Judge(runner, spec, rubric, supplied);
    await checkPlayable(runner, judge.#batchOf([], ""), supplied);
    return judge;
  }

  /** The id of its judging. A rubric's title changes no label, and so is no part of it. */
  readonly id: string;

  private constructor(
    private readonly runner: Runner,
    readonly spec: PlayerSpec,
    readonly rubric: Rubric,
    private readonly supplied: Supplied,
  ) {
    const { name, question, labels, reads, facts = false } = rubric;
    this.id = digest(canonical([name, question, Object.entries(labels), reads?.toSorted(), facts, identityOf(spec)]));
  }

  /** The most calls that `label` would now make for these trials, if every passage needed every try. */
  async mostCalls(trials: readonly JudgedTrial[]): Promise<number> {
    const batches = await this.#unfinished(await this.#workOn(trials));
    return MAX_TRIES * sum(batches.map((batch) => passagesIn(batch).length));
  }

  /**
   * Makes the calls that the run lacks. Throws `Paused` as `Runner.play` does.
   * @returns The passages that the rubric reads, and the calls that their labels took, now or before.
   */
  async label(trials: readonly JudgedTrial[]): Promise<{ passages: LabelledPassage[]; calls: number }> {
    const { store } = this.runner;
    const work = await this.#workOn(trials);
    await this.#play(work);
    const labelled: LabelledPassage[][] = [];
    let calls = 0;
    for (const { condition, trial, passages, batches } of work) {
      const given = (await Promise.all(batches.map((batch) => labelsOfBatch(store, batch)))).flat();
      const byId = new Map(
        given.toReversed().map(({ passage, label, reason, missing }) => [passage, { label, reason, missing }]),
      );
      labelled.push(passages.map((passage) => ({ ...passage, condition, trial, ...byId.get(passage.id) })));
      const played = (await Promise.all(batches.map(({ id }) => store.trials(id)))).flat();
      calls += sum(played.flatMap(({ usage }) => usage.map((each) => each.calls)));
    }
    return { passages: labelled.flat(), calls };
  }

  /** As `label`, for a caller that reads the labels from the run. */
  async play(trials: readonly JudgedTrial[]): Promise<void> {
    await this.#play(await this.#workOn(trials));
  }

  async #play(work: readonly Work[]): Promise<void> {
    const { id, rubric, spec: judge, supplied, runner } = this;
    const conditions = await this.#unfinished(work);
    const batches = work.flatMap(({ condition, trial, batches }) =>
      batches.map(({ id }): Batch => ({ id, condition, trial })),
    );
    if (batches.length === 0) return;
    const study = { name: JUDGE, title: rubric.name, conditions, published: [], metrics: {}, supplied };
    const save = () =>
      runner.store.database.write((db) => extendJudging(db, { id, rubric, judge, batches }, conditions));
    await runner.play(study, undefined, save);
  }

  async #unfinished(work: readonly Work[]): Promise<Condition[]> {
    const finished = new Set((await this.runner.store.finishedTrials()).map(({ condition }) => condition));
    return work.flatMap(({ batches }) => batches).filter(({ id }) => !finished.has(id));
  }

  async #workOn(trials: readonly JudgedTrial[]): Promise<Work[]> {
    const { store } = this.runner;
    const judging = (await store.judgings()).find(({ id }) => id === this.id);
    const begun = groupBy(judging?.batches ?? [], trialName);
    const studies = await store.studies();
    const work: Work[] = [];
    for (const { condition, trial, seats, world } of trials) {
      const key = { condition: condition.id, trial };
      const reader = await TrialReader.open(store, condition, studies, trial, world);
      if (!reader.finished.has(trial)) throw new Error(`Trial ${trial} of "${condition.label}" is not finished.`);
      const passages = (await readPassages(reader, trial))
        .filter((passage) => isReadBy(this.rubric, passage))
        .filter(({ seat }) => !seats || seats.includes(seat ?? -1));

      const lacking = new Map(passages.map((passage) => [passage.id, passage]));
      const ids = begun.get(trialName(key))?.map(({ id }) => id) ?? [];
      const stored = await store.conditions(ids);
      const batches = ids
        .flatMap((id) => stored.get(id) ?? [])
        .filter((batch) => passagesIn(batch).filter(({ id }) => lacking.delete(id)).length > 0)
        // Where the judge is reached, and at what price, is for this command to say, and never for the run file.
        .map((batch): Condition => ({ ...batch, players: { [JUDGE]: this.spec } }));
      if (lacking.size > 0) batches.push(this.#batchOf([...lacking.values()], `${condition.label}, trial ${trial}`));
      work.push({ ...key, passages, batches });
    }
    return work;
  }

  #batchOf(passages: readonly IdentifiedPassage[], source: string): Condition {
    const { name, question, labels, facts: showsFacts } = this.rubric;
    const params: BatchParams = {
      question,
      labels: Object.entries(labels),
      passages: passages.map(({ id, round, seat, kind, text, facts }) => ({
        id,
        round,
        seat,
        kind,
        text,
        ...(showsFacts && { facts }),
      })),
    };
    const seats = passages.slice(0, AT_ONCE).map(() => JUDGE);
    // With one seed for all, a judge that samples would err alike in every trial.
    const seed = deriveSeed(1, passages[0]?.id ?? "");
    const spec = { world: refOf(judgeWorld), params, seats, players: { [JUDGE]: this.spec }, seed };
    return { ...conditionOf(spec, `${name} of ${source}`, 1), factors: {} };
  }
}

function passagesIn(batch: Condition): BatchParams["passages"] {
  return (batch.params as BatchParams).passages;
}
