import * as Plot from "@observablehq/plot";
import type { EdgeStyle, NetworkChart, NodeStyle } from "../../kernel/page/charts.ts";
import { seatName } from "../../kernel/wording.ts";
import { trialLink } from "../addresses.ts";
import { type Game, playerAt, rowsIn } from "../game.ts";
import { occupantName } from "../lookup.ts";
import type { TrialPage } from "../resources.ts";
import type { Drawing, Layout } from "./drawing.ts";
import type { Key } from "./palette.ts";

const STYLES: Readonly<Record<EdgeStyle | NodeStyle, Omit<Key, "label">>> = {
  line: { colour: "var(--series-0)", glyph: "━", symbol: "square" },
  arrow: { colour: "var(--series-1)", glyph: "➔", symbol: "square" },
  dashed: { colour: "var(--series-3)", glyph: "┅", symbol: "square" },
  circle: { colour: "var(--muted)", glyph: "○", symbol: "circle" },
  square: { colour: "var(--ink)", glyph: "■", symbol: "square" },
};

/** One trial's seats in a ring, in one round. @param page Absent while the trial loads. */
export function drawNetwork(
  { title, note, wide, edges, nodes }: NetworkChart,
  { condition, trial, round }: Pick<Game, "condition" | "trial"> & { readonly round: number },
  page: TrialPage | null | undefined,
): Drawing {
  const labels: Record<string, string | undefined> = { ...edges, ...nodes };
  return {
    ...{ title, note, wide, conditions: [condition], rowCount: 0, isOneGame: true },
    legend: Object.entries(STYLES).flatMap(([style, key]) => (labels[style] ? { ...key, label: labels[style] } : [])),
    part: () => ({
      caption: `Trial ${trial}, round ${round}: one game, and no estimate.`,
      options: (width) => ({
        ...frameFor(width),
        ...(page ? ringOf({ ...page, condition, trial }, round, width) : { readings: [] }),
      }),
    }),
  };
}

function frameFor(width: number): Plot.PlotOptions {
  const height = Math.min(width, 480);
  const side = (width - height) / 2;
  const axis = { domain: [-1.2, 1.2], axis: null };
  return { height, margin: 0, marginLeft: side, marginRight: side, x: axis, y: axis };
}

function ringOf(game: Game, round: number, width: number): Layout {
  const { condition, trial, network, sections } = game;
  const seated = network?.nodes.filter(({ from }) => from <= round) ?? [];
  const changes = network?.links.filter(({ from }) => from <= round).sort((a, b) => a.from - b.from) ?? [];
  const links = [...new Map(changes.map((link) => [link.pair.toSorted().join(), link])).values()].filter(
    ({ cut }) => !cut,
  );
  const place = (seat: number, radius = 1) => ({
    x: radius * Math.sin((2 * Math.PI * seat) / seated.length),
    y: radius * Math.cos((2 * Math.PI * seat) / seated.length),
  });
  const between = ([from = 0, to = 0]: readonly number[] = []) => ({
    ...{ x1: place(from).x, y1: place(from).y },
    ...{ x2: place(to).x, y2: place(to).y },
  });
  const rows = sections.flatMap((section) => rowsIn(section, round));
  const edges = (style: EdgeStyle) => rows.filter(({ edge }) => edge === style).map(({ seats }) => between(seats));
  const ends = { x1: "x1", y1: "y1", x2: "x2", y2: "y2" };
  const drawn = (style: EdgeStyle) => ({ ...ends, stroke: STYLES[style].colour, strokeWidth: 1.75 });
  const r = Math.min(12, (1.15 * Math.min(width, 480)) / seated.length);
  const nodes = seated.map(({ seat, label, style }) => {
    const player = playerAt(game, seat, round);
    return {
      ...{ ...place(seat), seat, label, symbol: style },
      fill: style === "square" ? "var(--ink)" : "var(--surface)",
      ink: style === "square" ? "var(--surface)" : "var(--ink)",
      title: `${seatName(seat)}${player ? `: ${occupantName(condition, player)}` : ""}, ${label}`,
      href: trialLink({ condition: condition.id, trial }, { round, seat }),
    };
  });
  const at = { x: "x", y: "y" };
  const small = { fontSize: Math.min(11, r + 1), pointerEvents: "none" };
  const marks = [
    Plot.link(
      links.map(({ pair }) => between(pair)),
      { ...ends, stroke: "var(--muted)", strokeOpacity: 0.13, strokeWidth: 0.75 },
    ),
    Plot.link(edges("line"), drawn("line")),
    Plot.link(edges("dashed"), { ...drawn("dashed"), strokeDasharray: "4 4" }),
    Plot.arrow(edges("arrow"), { ...drawn("arrow"), inset: r + 2, bend: 8 }),
    Plot.dot(nodes, { ...at, r, symbol: "symbol", fill: "fill", stroke: "var(--muted)", href: "href", title: "title" }),
    Plot.text(nodes, { ...small, ...at, text: ({ seat }) => String(seat), fill: "ink" }),
    Plot.text(nodes, {
      ...{ ...small, text: "label", fill: "var(--muted)" },
      x: ({ seat }) => place(seat, 1.13).x,
      y: ({ seat }) => place(seat, 1.13).y,
    }),
  ];
  return { marks, readings: nodes.map((node) => ({ ...node, row: node.seat })) };
}
