import * as Plot from "@observablehq/plot";
import { unique } from "../../kernel/collections.ts";
import { capitalised } from "../../kernel/format.ts";
import type { Metric } from "../../kernel/metrics.ts";
import type { HeatMapChart } from "../../kernel/page/charts.ts";
import { isMeasured, measuredMetrics, metricOf, type NamedMetric } from "../lookup.ts";
import type { Setting } from "./draw.ts";
import { type Drawing, inRows, type Layout, labelsOf, readingText } from "./drawing.ts";
import { columnOf, type Point, playerRows, pointOf } from "./figures.ts";
import { SQUARE } from "./palette.ts";
import { type RowLabel, rowLayout, rowName } from "./rows.ts";

interface HeatRow extends RowLabel {
  /** One for each column, where there is one. */
  readonly points: readonly (Point | undefined)[];
}

const CELL = 46;
const BELOW = { label: "below 0", colour: "var(--series-1)", ...SQUARE };
const ABOVE = { label: "above 0", colour: "var(--series-0)", ...SQUARE };

type HeatMapSetting = Pick<Setting, "results" | "conditions">;

/** Those that are given by player. */
export function heatMapMetrics({ results, conditions }: HeatMapSetting): NamedMetric[] {
  return measuredMetrics(results, conditions).filter(({ name }) =>
    conditions.some((one) => one.seats.some((player) => isMeasured(one, name, player))),
  );
}

export function drawHeatMap(
  chart: HeatMapChart,
  { results, conditions }: HeatMapSetting,
  chosen = chart.metric,
): Drawing & { readonly metric: string } {
  const parameter = chart.columns;
  const metrics = heatMapMetrics({ results, conditions });
  const metric =
    metrics.find(({ name }) => name === chosen) ?? metrics[0] ?? metricOf(results, conditions[0]?.world ?? "", chosen);
  const columns = unique(conditions.map((condition) => columnOf(condition, parameter)));
  const rows = playerRows(conditions, parameter).map(({ peers, player, ...row }) => ({
    ...row,
    points: columns.map((column) => {
      const condition = peers.find((peer) => columnOf(peer, parameter) === column);
      return condition && pointOf({ condition, player, metric: metric.name });
    }),
  }));
  const described = metric.name === chart.metric ? chart : undefined;
  const means = rows.flatMap(({ points }) => points.flatMap((point) => point?.estimate.mean ?? []));
  const darkest = metric.type === "rate" ? 1 : Math.max(Number.MIN_VALUE, ...means.map(Math.abs));
  const legend = means.some((mean) => mean < 0) ? [BELOW, ABOVE] : [];
  return {
    title: described?.title ?? `${capitalised(metric.label)}, by player and ${parameter}`,
    note: described?.note ?? metric.description,
    ...{ conditions, wide: chart.wide, legend, metric: metric.name },
    ...inRows(rows, (shown, width) => draw(shown, { parameter, columns, type: metric.type, darkest }, width)),
  };
}

interface Grid {
  readonly parameter: string;
  readonly columns: readonly string[];
  readonly type: Metric["type"];
  /** A cell is darker the farther its figure is from 0, up to this. */
  readonly darkest: number;
}

function draw(rows: readonly HeatRow[], { parameter, columns, type, darkest }: Grid, width: number): Layout {
  const { options, labels, middle, beside } = rowLayout(rows, width, CELL - 8, 90 * columns.length);
  const marginLeft = beside ? options.marginLeft : 12;
  const across = Math.min((width - marginLeft) / columns.length, 220);
  const isNarrow = across < 84;
  const cells = rows.flatMap((row, index) =>
    row.points.flatMap((point, column) => {
      if (!point) return [];
      const { estimate, href } = point;
      const defined = estimate.mean !== null;
      return {
        ...{ column, href, row: index, x: column + 0.5, y: middle(index), reach: [column, column + 1] as const },
        shade: defined ? 0.07 + 0.48 * Math.min(1, Math.abs(estimate.mean) / darkest) : 0,
        colour: (defined && estimate.mean < 0 ? BELOW : ABOVE).colour,
        ...labelsOf(estimate, type, isNarrow ? "–" : " to "),
        title: `${rowName(row)}\n${columns[column]}: ${readingText(estimate, type)}`,
      };
    }),
  );
  const centred = { x: "x", y: "y", pointerEvents: "none" };
  const half = (beside ? CELL : CELL - 6) / 2;
  return {
    ...options,
    height: options.height + 10,
    marginTop: 48,
    marginBottom: 0,
    marginRight: width - marginLeft - across * columns.length,
    x: { domain: [0, columns.length], axis: null },
    opacity: { type: "identity" },
    readings: cells,
    marks: [
      Plot.text([capitalised(parameter)], { frameAnchor: "top", dy: -46 }),
      Plot.text(columns, {
        x: (_, column) => column + 0.5,
        text: (name: string) => (isNarrow ? name.replace("-", "-\n") : name),
        frameAnchor: "top",
        lineAnchor: "bottom",
        dy: -6,
        fontSize: isNarrow ? 10 : 12,
        fill: "var(--muted)",
      }),
      Plot.rect(cells, {
        x1: "column",
        x2: ({ column }) => column + 1,
        y1: ({ y }) => y - half,
        y2: ({ y }) => y + half,
        insetLeft: 1,
        insetRight: 1,
        r: 4,
        fill: "colour",
        fillOpacity: "shade",
        href: "href",
        title: "title",
      }),
      Plot.text(cells, { ...centred, text: "value", dy: -7, fontSize: isNarrow ? 12 : 14, fontWeight: 600 }),
      Plot.text(cells, { ...centred, text: "bounds", dy: 9, fontSize: isNarrow ? 9 : 11 }),
      ...labels,
    ],
  };
}
