import type { Estimate, Metric, Slice } from "../../kernel/metrics.ts";
import type { Columns, Row } from "../../kernel/moves.ts";
import type { IntervalChart, LineChart, StackChart } from "../../kernel/page/charts.ts";
import type { AxisValue } from "../../kernel/pivot-spec.ts";
import type { Series } from "../../kernel/series.ts";
import type { Intervals, Scale } from "../statistics/scale.ts";

/** All that pivots of some metrics are made from, as plain JSON, so that the page can make them too. */
export interface PivotData {
  /** Every metric of the study. */
  readonly metrics: Readonly<Record<string, Metric>>;
  readonly scales: Readonly<Record<string, Scale>>;
  readonly conditions: readonly PivotCondition[];
}

export interface PivotCondition {
  readonly label: string;
  readonly world: string;
  readonly factors: Readonly<Record<string, string>>;
  /** As text, in the words that a factor would have. */
  readonly params: Readonly<Record<string, string>>;
  readonly seats: readonly string[];
  readonly players: Readonly<Record<string, PivotPlayer>>;
  readonly answers: { readonly asked: number; readonly missing: number };
  /** Set where colleagues repeated the study with seeds of their own. */
  readonly seed?: number;
  /** The finished ones. Those of two such seeds never share a number. */
  readonly trials: readonly { readonly trial: number; readonly fingerprint: string }[];
  readonly columns: readonly SeriesColumn[];
}

export interface PivotPlayer {
  /** What it is, with any settings that tell it from another player of the same model. */
  readonly model: string;
  /** The same without its provider, where that is still unique. */
  readonly label: string;
  readonly groups: readonly string[];
}

/** One metric and slice, with the sums of each of the condition's `trials`. */
export interface SeriesColumn extends Slice {
  readonly metric: string;
  readonly byTrial: readonly (Pick<Series, "numerator" | "denominator" | "byRound"> | null)[];
}

/** A value for each axis. An axis that does not apply there, as a tag that this metric lacks, is left out. */
export type Place = Readonly<Record<string, AxisValue>>;

export interface Heading {
  readonly at: Place;
  /** A short label for each axis, in order. It is empty where the axis does not apply. */
  readonly labels: readonly string[];
}

export interface Side {
  readonly axes: readonly string[];
  readonly headings: readonly Heading[];
}

export interface Grid<Cell> {
  readonly rows: Side;
  readonly cols: Side;
  /** Row by row. A place with nothing in it has no cell. */
  readonly cells: readonly (Cell & { readonly row: Place; readonly col: Place })[];
  /** The labels of the conditions that it draws on. */
  readonly conditions: readonly string[];
  /** What was pooled, kept apart or left out, in plain sentences. */
  readonly notes: readonly string[];
}

export interface PivotCell {
  readonly metric: string;
  readonly estimate: Estimate;
  /** With `relativeTo`: this figure minus the reference's, paired by trial. */
  readonly difference?: Estimate;
  /** The same as a fraction of the reference's figure, so that -0.1 is 10% less. Unknown unless that is above 0. */
  readonly change?: Estimate;
  /** The labels of the conditions pooled in it. */
  readonly conditions: readonly string[];
}

export interface Pivot extends Grid<PivotCell> {
  readonly metrics: Readonly<Record<string, Metric>>;
  readonly intervals: Intervals;
  /** What it is narrowed to, in words: "game is diners". */
  readonly only?: readonly string[];
  /** The short label of what `change` is measured from. */
  readonly relativeTo?: string;
  readonly cumulative?: true;
}

/** A table for a spreadsheet. */
export interface Records {
  readonly columns: Columns;
  readonly rows: readonly Row[];
}

/** Its rows carry their own figures. */
export type PivotChart = LineChart | IntervalChart | StackChart;
