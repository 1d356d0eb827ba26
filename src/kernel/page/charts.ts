/** A chart names metrics, conditions and players. The page looks up their figures, intervals and links. */

import type { Estimate, Tags } from "../metrics.ts";

export type Chart = IntervalChart | LineChart | StackChart | HeatMapChart | NetworkChart | ChartMenu;

interface Framed {
  /** By default, from the first metric's label. */
  readonly title?: string;
  /** By default, a lone metric's description. */
  readonly note?: string;
  /** Takes the page's whole width. Other charts stand in pairs where there is room. */
  readonly wide?: boolean;
}

/** A figure for each metric in each row. */
export interface Figures extends Framed {
  readonly metrics: readonly (string | ChartMetric)[];
  /** Labels, in the order to draw them. By default, all that the world was given. */
  readonly conditions?: readonly string[];
  /** By default, `conditions` in an overview and `players` in one condition's detail. */
  readonly rows?: "conditions" | "players" | readonly ChartRow[];
  /** The title of the axis that the figures are read on. By default, from the metrics. */
  readonly axis?: string;
  /** The two ends of the axis, for charts that are to be read on one scale. It widens to hold a figure beyond them. */
  readonly domain?: readonly [number, number];
}

export interface ChartMetric {
  readonly metric: string;
  /** For the legend. By default, the metric's own. */
  readonly label?: string;
  readonly tags?: Tags;
  /** Colours a part of a stack, from orange at −1, through grey, to blue at 1. */
  readonly valence?: number;
  /** Another metric, to show beside the transcripts that a click opens. */
  readonly link?: string;
}

export interface ChartRow {
  /** A label. By default, the chart's first condition. */
  readonly condition?: string;
  readonly player?: string;
  readonly tags?: Tags;
  /** By default, the player or the condition. */
  readonly title?: string;
  /** Under the title. By default, the player's model, or who sits in the condition. */
  readonly note?: string;
  /** To take the places of the chart's own. */
  readonly metrics?: readonly string[];
  /** In an interval chart, rows of one group share a colour and an entry in the legend. */
  readonly group?: string;
  /** In an interval chart, a range to shade. */
  readonly band?: readonly [number, number];
  /**
   * A pivot's figures may pool conditions, so it gives them here: one for each of the chart's metrics or, in a line
   * chart, for each step. They link to no transcript.
   */
  readonly estimates?: readonly Estimate[];
}

/** Dots on their intervals. */
export interface IntervalChart extends Figures {
  readonly type: "intervals";
  /** What the rows' bands mean. */
  readonly band?: string;
}

/** A line for each row and metric, round by round. */
export interface LineChart extends Figures {
  readonly type: "lines";
  /** A tag that counts from 1, to take the place of rounds. */
  readonly across?: string;
  /** Where each of the rows' `estimates` stands on the axis, which `across` then only names. */
  readonly steps?: readonly number[];
  /** Dashed lines, at rounds in which something happens. */
  readonly events?: readonly { readonly round: number; readonly label: string }[];
  /** A value to draw a rule at. */
  readonly reference?: number;
}

/** A bar for each row, whose metrics are shares that add up to one. */
export interface StackChart extends Figures {
  readonly type: "stacks";
}

/** Players against the values of a parameter. It opens with `metric`, and offers any other that is given by player. */
export interface HeatMapChart extends Framed, Pick<Figures, "conditions"> {
  readonly type: "heat-map";
  readonly metric: string;
  /** The parameter's name. */
  readonly columns: string;
}

/** The `network` of one trial's transcript, a round at a time. */
export interface NetworkChart extends Framed {
  readonly type: "network";
  readonly title: string;
  /** For the legend: what each style of edge and of node stands for. */
  readonly edges: Readonly<Partial<Record<EdgeStyle, string>>>;
  readonly nodes: Readonly<Partial<Record<NodeStyle, string>>>;
}

export type EdgeStyle = "line" | "arrow" | "dashed";
export type NodeStyle = "circle" | "square";

/** Lets the reader choose between sets of charts. It opens with the first, and a lone option needs no menu. */
export interface ChartMenu {
  readonly type: "menu";
  readonly label: string;
  readonly options: readonly { readonly label: string; readonly charts: readonly Chart[] }[];
}
