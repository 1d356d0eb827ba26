/** A chart that is ready to be drawn, by the page in a browser or by an archive without one. */

import * as Plot from "@observablehq/plot";
import type { ConditionResult } from "../../analysis/types.ts";
import type { Estimate, Metric } from "../../kernel/metrics.ts";
import type { ChartMetric } from "../../kernel/page/charts.ts";
import { evidenceText, spanText } from "../lookup.ts";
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
  readonly domain?: readonly [number, number];
  readonly metrics: readonly (ChartMetric & { readonly label: string })[];
  readonly rows: readonly PlacedRow[];
}

export interface Drawing extends Framing {
  readonly legend: readonly Key[];
  /** What a pointer can do, for the page alone. */
  readonly hint?: string;
  /** How many rows it has, of which a part may be drawn. 0 for a chart that is drawn whole. */
  readonly rowCount: number;
  /** The rows from `from` up to `to`. */
  part(from: number, to: number): Part;
}

export interface Part {
  /** What it rests on. */
  readonly caption: string;
  options(width: number): Plot.PlotOptions;
}

export function captionOf(
  estimates: readonly Estimate[],
  conditions: readonly ConditionResult[],
  what = "95% intervals",
) {
  const sizes = estimates.flatMap(({ mean, n }) => (mean === null ? [] : n));
  return `${what}, n = ${spanText(sizes)}. ${evidenceText(conditions)}`;
}

/** The parts of a chart that is laid out in rows. */
export function inRows<Row extends { readonly points: readonly (Point | undefined)[] }>(
  rows: readonly Row[],
  { conditions }: Pick<Framing, "conditions">,
  draw: (shown: readonly Row[], width: number) => Plot.PlotOptions,
  what?: string,
): Pick<Drawing, "rowCount" | "part"> {
  const part = (from: number, to: number): Part => {
    const shown = rows.slice(from, to);
    const estimates = shown.flatMap(({ points }) => points.flatMap((point) => point?.estimate ?? []));
    return { caption: captionOf(estimates, conditions, what), options: (width) => draw(shown, width) };
  };
  return { rowCount: rows.length, part };
}

export function plotted(options: Plot.PlotOptions) {
  const plot = Plot.plot(options);
  // The page's policy allows no style element but its own, which has the same rules.
  plot.querySelector("style")?.remove();
  plot.setAttribute("font-size", "12");
  return plot;
}

/** An axis for a metric. That of a rate starts at 0, and stops short of 100% only where every figure is small. */
export function scaleFor(
  { scale, domain }: Pick<FilledChart, "scale" | "domain">,
  estimates: readonly Estimate[] = [],
): Plot.ScaleOptions {
  const values = estimates.flatMap(({ mean, low, high }) => [mean, low, high].filter((value) => value !== null));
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
    label: null,
    tickSize: 0,
  };
}
