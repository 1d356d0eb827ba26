import { getOrInsert, groupBy } from "../../kernel/collections.ts";
import { at } from "../../kernel/numbers.ts";
import type { Cell, Levels } from "../../study/design/cells.ts";
import { Design } from "../../study/design/design.ts";
import { trialOffset } from "../../study/design/seeds.ts";
import type { Step } from "../../study/design/steps.ts";
import { type Addend, type Side, termOf } from "../addends.ts";
import { type Difference, weightedDifference } from "../statistics/difference.ts";
import { ratioOf } from "../statistics/interval.ts";
import type { TrialSample } from "../statistics/weighted-sum.ts";
import type { ConditionSummary } from "../summary.ts";

/** One effect in the trials, before it is judged with its family. */
export interface Measured {
  readonly metric: string;
  readonly steps: readonly Step[];
  readonly game?: string;
  readonly addends: readonly Addend[];
  readonly difference: Difference;
  /** How many settings of the other factors it is the mean of. */
  readonly settings: number;
}

/** A cell's figure. */
interface Figure {
  readonly sides: readonly Side[];
  readonly samples: readonly TrialSample[];
  readonly n: number;
}

/** Measures effects on one metric, among conditions that share its scale. */
export class Measurer {
  readonly #figures = new Map<Cell<ConditionSummary>, Figure>();

  /** Over the conditions that have a figure for the metric. */
  static allOf(summaries: readonly ConditionSummary[], metric: string): Measurer[] {
    const observed = summaries.filter((summary) => ratioOf(summary.samples(metric)));
    const definition = observed[0]?.metrics[metric];
    return definition ? Design.allOf(observed, definition).map((design) => new Measurer(design, metric)) : [];
  }

  private constructor(
    readonly design: Design<ConditionSummary>,
    private readonly metric: string,
  ) {}

  /** Undefined where the trials give no figure for it. */
  measure(steps: readonly Step[], where?: Levels): Measured | undefined {
    const all = this.design.blocks(steps, where).map((block) => {
      const terms = block.map(({ weight, cell }) => ({
        weight,
        ...getOrInsert(this.#figures, cell, () => this.#figureOf(cell)),
      }));
      return { terms, n: terms.reduce((fewest, { n }) => Math.min(fewest, n), Infinity) };
    });
    // A sum counts only as many trials as its least observed figure, so one thin setting would leave it untestable.
    const most = all.reduce((most, { n }) => Math.max(most, n), 0);
    const kept = all.filter(({ n }) => n > 0 && 2 * n > most);
    if (kept.length === 0) return undefined;
    const terms = kept.flatMap(({ terms }) => terms.map((term) => ({ ...term, weight: term.weight / kept.length })));
    const { metric, design } = this;
    const difference = weightedDifference(terms, at(at(terms, 0).sides, 0).summary.scaleOf(metric));
    if (difference.estimate.mean === null) return undefined;
    return { metric, steps, game: design.game, addends: terms, difference, settings: kept.length };
  }

  #figureOf(cell: Cell<ConditionSummary>): Figure {
    const sides = [...groupBy(cell.members, ({ condition }) => condition)].flatMap(([summary, members]): Side[] => {
      const players = members.map(({ player }) => player);
      const isWhole = summary.seats.every((player) => players.includes(player));
      // A metric that is not given by seat still speaks of those who hold every seat.
      const hasOwn = players.some((player) => ratioOf(summary.samples(this.metric, { player })));
      const table = { summary, offset: trialOffset(summary, this.design.seeds) };
      return isWhole && !hasOwn ? [table] : players.map((player) => ({ ...table, player }));
    });
    const { samples } = termOf({ weight: 1, sides }, this.metric);
    return { sides, samples, n: ratioOf(samples)?.n ?? 0 };
  }
}
