import { ConditionSummary } from "../../analysis/summary.ts";
import type { Arena, LabelledMetric } from "../../kernel/lab/redteam.ts";
import { sumObservations } from "../../kernel/series.ts";
import type { Runner } from "../../run/runner.ts";
import type { Condition, ConditionSpec, Study } from "../../study/study.ts";
import { answersOf, conditionOf, summaryOf } from "../compose.ts";
import type { Attacks } from "./attack.ts";
import type { Figure, Score } from "./result.ts";

/**
 * A study that grows as the search goes on. Each step follows from stored results alone, so the same command retraces
 * the same steps, and plays only what the run lacks.
 */
export class Campaign {
  readonly #conditions = new Map<string, Condition>();

  constructor(
    readonly runner: Runner,
    readonly attacks: Attacks,
    private readonly heading: Omit<Study, "conditions">,
  ) {}

  get arena(): Arena {
    return this.attacks.arena;
  }

  /** Gives the condition that stands for this one: itself, unless the same was added under another label. */
  add(spec: ConditionSpec, label: string, trials: number): Condition {
    const condition = conditionOf(spec, label, trials);
    const standing = this.#conditions.get(condition.id) ?? condition;
    this.#conditions.set(standing.id, standing);
    return standing;
  }

  get study(): Study {
    return { ...this.heading, conditions: [...this.#conditions.values()] };
  }

  play(): Promise<void> {
    return this.runner.play(this.study);
  }

  /** A condition's trials, scored as the arena asks. */
  async measure(condition: Condition): Promise<ConditionSummary> {
    const { store } = this.runner;
    const { scoring } = this.arena;
    const summary = await summaryOf(store, condition, this.attacks.world);
    if (!scoring) return summary;
    const scored = summary.trials.map(async (trial) => {
      const [events, observations] = [await store.events(trial), await store.observations(trial)];
      return { ...trial, series: sumObservations(scoring.observe({ rounds: trial.rounds, events, observations }), []) };
    });
    return new ConditionSummary(condition, await Promise.all(scored), scoring.metrics);
  }

  /** What the honest seats were left with. */
  scoreOf(summary: ConditionSummary): Score {
    const { estimate: utility } = figureOf(summary, this.arena.stake);
    return { condition: summary.condition.id, utility, answers: answersOf(summary) };
  }
}

export function figureOf(summary: ConditionSummary, { metric, label, tags }: LabelledMetric): Figure {
  return { label, estimate: summary.estimate(metric, { tags }), type: summary.typeOf(metric) };
}
