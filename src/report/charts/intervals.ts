import * as Plot from "@observablehq/plot";
import { unique } from "../../kernel/collections.ts";
import { NO_ESTIMATE } from "../lookup.ts";
import {
  type Axis,
  type Drawing,
  type FilledChart,
  inRows,
  type Layout,
  labelsOf,
  readingText,
  scaleFor,
} from "./drawing.ts";
import { type PlacedRow, type Point, pointsOf } from "./figures.ts";
import { type Key, seriesKey } from "./palette.ts";
import { rowLayout, rowName } from "./rows.ts";

interface IntervalRow extends PlacedRow {
  readonly points: readonly Point[];
  /** Its group's place in the legend, or -1. */
  readonly series: number;
}

const STEP = 17;
const BOUNDS = { text: "bounds", dx: 68, textAnchor: "start", fontSize: 11, fill: "var(--muted)" } as const;
/** A row's name and its printed figure stand for its value too. */
const WHOLE_ROW = [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER] as const;

/** Estimates as dots on their intervals, one or a few to a row. */
export function drawIntervals(chart: FilledChart & { readonly band?: string }): Drawing | undefined {
  const { metrics, rows: placed, band, ...framing } = chart;
  const groups = unique(placed.flatMap(({ group }) => (metrics.length === 1 && group) || [])).sort();
  const rows = placed.map((row) => ({
    ...row,
    points: pointsOf(row, metrics),
    series: groups.indexOf(row.group ?? ""),
  }));
  const legend: Key[] = (metrics.length > 1 ? metrics.map(({ label }) => label) : groups).map(seriesKey);
  if (band) legend.push({ label: band, colour: "var(--band)", glyph: "█", symbol: "square" });
  const estimates = rows.flatMap(({ points }) => points.map(({ estimate }) => estimate));
  if (estimates.every(({ mean }) => mean === null)) return undefined;
  const bands = rows.flatMap(({ band = [] }) => band.map((mean) => ({ ...NO_ESTIMATE, mean })));
  const axis = scaleFor(chart, chart.scale === "rate" ? estimates : [...estimates, ...bands]);
  return { ...framing, legend, ...inRows(rows, (shown, width) => draw(shown, chart, axis, width)) };
}

function draw(rows: readonly IntervalRow[], { scale: type, metrics }: FilledChart, axis: Axis, width: number): Layout {
  const body = STEP * Math.max(...rows.map(({ points }) => points.length));
  const wide = width >= 480;
  const marginRight = wide ? 150 : 62;
  const { options, labels, middle } = rowLayout(rows, width, body, marginRight + (wide ? 220 : 170));
  const points = rows.flatMap((row, index) =>
    row.points.map(({ estimate, href }, place) => ({
      ...{ ...estimate, ...seriesKey("", Math.max(place, row.series)), ...labelsOf(estimate, type), href },
      y: middle(index) + STEP * (place - (row.points.length - 1) / 2),
      title: `${rowName(row)}\n${metrics[place]?.label}: ${readingText(estimate, type)}`,
    })),
  );
  const bands = rows.flatMap(({ band }, index) => (band ? { from: band[0], to: band[1], y: middle(index) } : []));
  const side = { y: "y", frameAnchor: "right" } as const;
  return {
    ...options,
    marginRight,
    x: { ...axis, ticks: wide ? 5 : 3 },
    readings: points.map((point, row) => ({ ...point, x: point.mean ?? axis.domain[0], row, reach: WHOLE_ROW })),
    marks: [
      Plot.ruleY(points, { y: "y", stroke: "var(--line)" }),
      Plot.ruleY(bands, { y: "y", x1: "from", x2: "to", stroke: "var(--band)", strokeWidth: 16, inset: -7 }),
      Plot.ruleY(points, { y: "y", x1: "low", x2: "high", stroke: "colour", strokeWidth: 2.5 }),
      Plot.dot(points, { x: "mean", y: "y", fill: "colour", symbol: "symbol", r: 4.5, href: "href", title: "title" }),
      Plot.text(points, { ...side, text: "value", dx: 60, fontWeight: 600, href: "href", title: "title" }),
      wide ? Plot.text(points, { ...side, ...BOUNDS }) : null,
      ...labels,
    ],
  };
}
