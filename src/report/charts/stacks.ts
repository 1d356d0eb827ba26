import * as Plot from "@observablehq/plot";
import { at, sum } from "../../kernel/numbers.ts";
import { type Drawing, type FilledChart, inRows, type Layout, readingText, scaleFor } from "./drawing.ts";
import { type Point, pointsOf } from "./figures.ts";
import { type Key, SQUARE, seriesKey, valenceKey } from "./palette.ts";
import { type RowLabel, rowLayout, rowName } from "./rows.ts";

interface StackRow extends RowLabel {
  /** One for each of the chart's parts. */
  readonly points: readonly Point[];
}

const BAR = 24;
/** Too dark, in the light theme, to bear dark text. */
const STRONG = [0, 6].map((index) => seriesKey("", index).colour);

/** Shares that add up to one, as a bar for each row. */
export function drawStacks({ metrics, rows: placed, ...framing }: FilledChart): Drawing | undefined {
  const parts = keysOf(metrics);
  const rows = placed.map((row) => ({ ...row, points: pointsOf(row, metrics) }));
  const measured = rows.filter(({ points }) => points.some(({ estimate }) => estimate.mean !== null));
  if (measured.length === 0) return undefined;
  const axis = scaleFor({ scale: "rate", axis: framing.axis });
  return {
    ...framing,
    legend: parts,
    ...inRows(measured, (shown, width) => draw(shown, parts, axis, width), "Mean shares"),
  };
}

/** Two parts of one valence would be one colour, so the second takes another. */
function keysOf(metrics: FilledChart["metrics"]): Key[] {
  const keys = metrics.map(({ label, valence }, index) =>
    valence === undefined ? seriesKey(label, index) : valenceKey(label, valence),
  );
  return keys.map(({ label, colour }, index) => {
    const twins = keys.slice(0, index).filter((key) => key.colour === colour).length;
    return { label, colour: twins === 0 ? colour : seriesKey("", 2 + twins).colour, ...SQUARE };
  });
}

function draw(rows: readonly StackRow[], parts: readonly Key[], axis: Plot.ScaleOptions, width: number): Layout {
  const { options, labels, middle } = rowLayout(rows, width, BAR, 300);
  const pieces = rows.flatMap(({ points, ...name }, row) =>
    points.flatMap(({ estimate, href }, part) => {
      if (!estimate.mean) return [];
      const from = sum(points.slice(0, part).map((point) => point.estimate.mean ?? 0));
      const { label, colour } = at(parts, part);
      const title = `${rowName(name)}\n${label}: ${readingText(estimate, "rate")}`;
      const percent = `${Math.round(100 * estimate.mean)}%`;
      const room = estimate.mean * (width - options.marginLeft);
      const text = room > 7 * label.length + 50 ? `${label} ${percent}` : room > 36 ? percent : "";
      return { from, to: from + estimate.mean, y: middle(row), row, colour, href, title, text };
    }),
  );
  return {
    ...options,
    marginRight: 18,
    x: { ...axis, ticks: 4 },
    readings: pieces.map(({ from, to, ...piece }) => ({ ...piece, x: (from + to) / 2, reach: [from, to] })),
    marks: [
      Plot.rect(pieces, {
        x1: "from",
        x2: "to",
        y1: ({ y }) => y - BAR / 2,
        y2: ({ y }) => y + BAR / 2,
        fill: "colour",
        stroke: "var(--surface)",
        strokeWidth: 1.5,
        href: "href",
        title: "title",
      }),
      Plot.text(pieces, {
        x: ({ from, to }) => (from + to) / 2,
        y: "y",
        text: "text",
        fill: ({ colour }) => (STRONG.includes(colour) ? "var(--surface)" : "#111"),
        pointerEvents: "none",
      }),
      ...labels,
    ],
  };
}
