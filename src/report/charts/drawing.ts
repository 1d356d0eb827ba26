/** A chart that is ready to be drawn, by the page in a browser or by an archive without one. */

import * as Plot from "@observablehq/plot";
import type { ConditionResult } from "../../analysis/types.ts";
import { figureText, partsOf } from "../../kernel/format.ts";
import type { Estimate, Metric } from "../../kernel/metrics.ts";
import type { ChartMetric } from "../../kernel/page/charts.ts";
import { spanText } from "../lookup.ts";
import type { PlacedRow, Point } from "./figures.ts";
import type { Key } from "./palette.ts";

export interface Framing {
  readonly title: string;
  readonly note?: string;
  /** Those whose trials the chart rests on. */
  readonly conditions: readonly ConditionResult[];
  readonly wide?: boolean;
}

/** A chart of metrics and rows, with its defaults filled in. */
export interface FilledChart extends Framing {
  readonly scale: Metric["type"];
  readonly axis: string;
  readonly domain?: readonly [number, number];
  readonly metrics: readonly (ChartMetric & { readonly label: string })[];
  readonly rows: readonly PlacedRow[];
}

export interface Drawing extends Framing {
  readonly legend: readonly Key[];
  /** Set where it shows one game, and so does not rest on all of its conditions' trials. */
  readonly isOneGame?: boolean;
  /** How many rows it has, of which a part may be drawn. 0 for a chart that is drawn whole. */
  readonly rowCount: number;
  /** The rows from `from` up to `to`. */
  part(from: number, to: number): Part;
}

export interface Part {
  /** What its figures are. The count of trials and missing answers follows it. */
  readonly caption: string;
  options(width: number): Layout;
}

export interface Layout extends Plot.PlotOptions {
  /** In the order in which arrow keys go through them. */
  readonly readings: readonly Reading[];
}

/** A value that a reader can point at, tap or step to. Its place is on the plot's scales. */
export interface Reading {
  readonly title: string;
  readonly href?: string;
  readonly x: number;
  readonly y: number;
  /** Its line or row. */
  readonly row: number;
  /** The stretch of the x axis that stands for it, where that is more than a point. */
  readonly reach?: readonly [number, number];
}

export function captionOf(estimates: readonly Estimate[], what = "95% intervals"): string {
  return `${what}, n = ${spanText(estimates.flatMap(({ mean, n }) => (mean === null ? [] : n)))}.`;
}

/** "12.5% (8.0 to 17.0), n=20". */
export function readingText(estimate: Estimate, type: Metric["type"]): string {
  return `${estimate.mean === null ? "undefined" : figureText(estimate, type)}, n=${estimate.n}`;
}

/** A figure and its interval, to be set apart: "12.5%" and "8.0 to 17.0". */
export function labelsOf(estimate: Estimate, type: Metric["type"], between = " to ") {
  const { mean, bounds } = partsOf(estimate, type);
  return { value: type === "rate" && estimate.mean !== null ? `${mean}%` : mean, bounds: bounds?.join(between) };
}

/** The parts of a chart that is laid out in rows. */
export function inRows<Row extends { readonly points: readonly (Point | undefined)[] }>(
  rows: readonly Row[],
  draw: (shown: readonly Row[], width: number) => Layout,
  what?: string,
): Pick<Drawing, "rowCount" | "part"> {
  const part = (from: number, to: number): Part => {
    const shown = rows.slice(from, to);
    const estimates = shown.flatMap(({ points }) => points.flatMap((point) => point?.estimate ?? []));
    const span = `Rows ${from + 1} to ${from + shown.length} of ${rows.length}. All ${rows.length} rest on`;
    const caption = captionOf(estimates, what) + (shown.length < rows.length ? ` ${span}` : "");
    return { caption, options: (width) => draw(shown, width) };
  };
  return { rowCount: rows.length, part };
}

export function plotted(options: Plot.PlotOptions) {
  // Every mark names its own colour.
  const plot = Plot.plot({ color: { type: "identity" }, ...options });
  // The page's policy allows no style element but its own, which has the same rules.
  plot.querySelector("style")?.remove();
  plot.setAttribute("font-size", "12");
  return plot;
}

export interface Axis extends Plot.ScaleOptions {
  readonly domain: readonly [number, number];
}

/** An axis for a metric. That of a rate starts at 0, and stops short of 100% only where every figure is small. */
export function scaleFor(
  { scale, axis, domain, reference }: Pick<FilledChart, "scale" | "axis" | "domain"> & { reference?: number },
  estimates: readonly Estimate[] = [],
): Axis {
  const figures = estimates.flatMap(({ mean, low, high }) => [mean, low, high]);
  const values = [...figures, reference ?? null].filter((value) => value !== null);
  const fits = (top: number) => values.length > 0 && values.every((value) => value <= top);
  const ends = [...values, ...(domain ?? (scale === "rate" ? [0, [0.1, 0.25].find(fits) ?? 1] : []))];
  const [low, high] = [
    ends.reduce((a, b) => Math.min(a, b), Infinity),
    ends.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  return {
    // Where every figure is the same, the axis would have no length.
    domain: low < high ? [low, high] : [Math.min(0, low), Math.max(high || 1, 0)],
    ...(scale === "rate" ? { tickFormat: (value: number) => `${Math.round(100 * value)}%` } : { nice: true }),
    ...titled(axis),
  };
}

export function titled(label: string) {
  return { label, labelAnchor: "center", labelArrow: false, tickSize: 0 } as const;
}
