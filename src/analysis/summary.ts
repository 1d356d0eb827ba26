import { getOrInsert, highest } from "../kernel/collections.ts";
import { scaleKey } from "../kernel/game-scale.ts";
import type { JsonObject } from "../kernel/json.ts";
import type { Estimate, Metric, Slice, Summary, Tags } from "../kernel/metrics.ts";
import { range } from "../kernel/numbers.ts";
import { conditionName, playerName, type Sentence } from "../kernel/sentence.ts";
import { isSameSeries, type Series, seriesKey } from "../kernel/series.ts";
import type { StoredTrial } from "../store/records.ts";
import { groupsOf } from "../study/design/cells.ts";
import type { Condition } from "../study/study.ts";
import { countAnswers } from "./answers.ts";
import { castOf, who } from "./cast.ts";
import { figureOf } from "./figure.ts";
import { type Difference, pairedDifference, relativeDifference, type TrialSample } from "./statistics/difference.ts";
import { estimate } from "./statistics/interval.ts";
import { pool } from "./statistics/pool.ts";
import type { Intervals, Scale } from "./statistics/scale.ts";
import type { Answers } from "./types/conditions.ts";

/** One metric and slice, and each trial's sums for it. */
interface Column extends Slice {
  readonly metric: string;
  readonly byTrial: (Series | undefined)[];
}

const NOTHING = { numerator: 0, denominator: 0 };

/** A condition's finished trials, from which any of its figures can be drawn. */
export class ConditionSummary implements Summary<JsonObject> {
  readonly label: string;
  readonly factors: Condition["factors"];
  readonly params: JsonObject;
  readonly seats: readonly string[];
  readonly players: Condition["players"];
  /** By number, so that no sum depends on the order in which they finished. */
  readonly trials: readonly StoredTrial[];
  readonly rounds: number;
  readonly answers: Answers;
  readonly #columns = new Map<string, Column>();
  readonly #samples = new Map<string, TrialSample[]>();

  constructor(
    readonly condition: Condition,
    trials: readonly StoredTrial[],
    readonly metrics: Readonly<Record<string, Metric>>,
    readonly intervals: Intervals = "default",
  ) {
    this.label = condition.label;
    this.factors = condition.factors;
    this.params = condition.params;
    this.seats = condition.seats;
    this.players = condition.players;
    this.trials = trials.toSorted((a, b) => a.trial - b.trial);
    this.rounds = trials.reduce((most, { rounds }) => Math.max(most, rounds), 0);
    this.answers = countAnswers(this.trials.flatMap(({ answers }) => answers));
    // Trials mostly list their series in one order, and trying that first saves making a key for each.
    const lastAt: Column[] = [];
    for (const [index, trial] of this.trials.entries()) {
      trial.series.forEach((series, place) => {
        const last = lastAt[place];
        const column = last && isSameSeries(last, series) ? last : this.#columnFor(series);
        column.byTrial[index] = series;
        lastAt[place] = column;
      });
    }
  }

  #columnFor({ metric, player, tags }: Series): Column {
    return getOrInsert(this.#columns, seriesKey(metric, { player, tags }), () => ({
      metric,
      player,
      tags,
      byTrial: [],
    }));
  }

  get columns(): readonly Column[] {
    return [...this.#columns.values()];
  }

  /** Every metric and slice that some trial observed, and whether it did so by round. */
  observed(): (Slice & { readonly metric: string; readonly byRound: boolean })[] {
    return this.columns.map(({ metric, player, tags, byTrial }) => ({
      metric,
      player,
      tags,
      byRound: byTrial.some((series) => series?.byRound),
    }));
  }

  get name(): Sentence {
    return conditionName(this.label);
  }

  /** The player's name for each seat, with those added in mid-trial. */
  get everyone(): readonly string[] {
    return highest(this.trials, ({ seats }) => seats.length)?.seats ?? this.seats;
  }

  /** The seated players who bear each tag. */
  get groups(): ReadonlyMap<string, readonly string[]> {
    return groupsOf(this.players, this.everyone);
  }

  who(player: string): Sentence {
    return playerName(player, who({ cast: castOf(this.condition, this.everyone) }, player));
  }

  get missingShare(): number {
    return Math.max(0, ...Object.values(this.answers.byPlayer).map(({ asked, missing }) => missing / asked));
  }

  typeOf(metric: string): Metric["type"] {
    return this.metrics[metric]?.type ?? "mean";
  }

  /** All that its intervals depend on, the choice of strict ones included. */
  scaleOf(metric: string): Scale {
    return { type: this.typeOf(metric), range: this.metrics[metric]?.range, intervals: this.intervals };
  }

  /** False for the payoffs of two different games. */
  sharesScale(other: ConditionSummary, metric: string): boolean {
    const definition = this.metrics[metric] ?? { type: "mean" };
    return scaleKey(definition, this.params) === scaleKey(definition, other.params);
  }

  /** One for each trial, with zeros where the trial observed nothing. */
  samples(metric: string, slice?: Slice): readonly TrialSample[] {
    const key = seriesKey(metric, slice);
    return getOrInsert(this.#samples, key, () => {
      const byTrial = this.#columns.get(key)?.byTrial;
      return this.trials.map(({ trial, fingerprint }, index) => {
        const { numerator, denominator } = byTrial?.[index] ?? NOTHING;
        return { trial, fingerprint, numerator, denominator };
      });
    });
  }

  /** As `samples`, over the seats of a group's players. There are none where no player bears the tag. */
  groupSamples(metric: string, group: string, tags?: Tags): TrialSample[] {
    return pool((this.groups.get(group) ?? []).map((player) => this.samples(metric, { player, tags })));
  }

  estimate(metric: string, slice?: Slice): Estimate {
    const byTrial = this.#columns.get(seriesKey(metric, slice))?.byTrial;
    return estimate(
      this.trials.map((_, index) => byTrial?.[index] ?? NOTHING),
      this.scaleOf(metric),
    );
  }

  figure(metric: string, slice?: Slice): Sentence {
    return figureOf(this.samples(metric, slice), this.scaleOf(metric));
  }

  curve(metric: string, slice?: Slice): Estimate[] {
    const trials = this.#columns.get(seriesKey(metric, slice))?.byTrial.flatMap((each) => each?.byRound ?? []) ?? [];
    return range(this.rounds).map((index) =>
      estimate(
        trials.map(({ numerators, denominators }) => ({
          numerator: numerators[index] ?? 0,
          denominator: denominators[index] ?? 0,
        })),
        this.scaleOf(metric),
      ),
    );
  }

  /** As `minus`, with its test. */
  difference(other: ConditionSummary, metric: string, slice?: Slice): Difference {
    return pairedDifference(this.samples(metric, slice), other.samples(metric, slice), this.scaleOf(metric));
  }

  minus(other: Summary<JsonObject>, metric: string, slice?: Slice): Estimate {
    return this.difference(withTrials(other), metric, slice).estimate;
  }

  relativeTo(other: Summary<JsonObject>, metric: string, slice?: Slice): Estimate {
    return relativeDifference(
      this.samples(metric, slice),
      withTrials(other).samples(metric, slice),
      this.scaleOf(metric),
    );
  }
}

function withTrials(summary: Summary<JsonObject>): ConditionSummary {
  if (summary instanceof ConditionSummary) return summary;
  throw new TypeError("A paired difference needs both sides' trials.");
}
