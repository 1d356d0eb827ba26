/** A chart as an SVG that stands alone: with its title, legend, notes and players, in fixed colours, and with no link. */

import * as Plot from "@observablehq/plot";
import { unique } from "../../kernel/collections.ts";
import { evidenceOf } from "../evidence.ts";
import { nameWithModel } from "../lookup.ts";
import { type Drawing, type Part, plotted } from "./drawing.ts";
import type { Key } from "./palette.ts";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const LINE = 17;
const TITLE_LINE = 21;
/** The mean width of a character, with room to spare. */
const CHARACTER = 6.2;
const TITLE_CHARACTER = 8.8;
const SWATCH = 16;

export interface Medium {
  readonly document: NonNullable<Plot.PlotOptions["document"]>;
  /** The plot's. */
  readonly width: number;
  /** Gives the colour of a theme's variable, such as `--ink`. */
  colour(variable: string): string;
}

export interface Standalone {
  readonly text: string;
  readonly width: number;
  readonly height: number;
  readonly notes: readonly string[];
  /** The heights of the title above the plot and its legend, and of the notes below. */
  readonly trim: { readonly top: number; readonly bottom: number };
}

export function standalone(
  drawing: Drawing,
  part: Part,
  { document, width, colour }: Medium,
  more: readonly string[] = [],
): Standalone {
  const element = (name: string, attributes: Record<string, string | number>, ...children: unknown[]) => {
    const node = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
    node.append(...(children as string[]));
    return node;
  };
  const svg = element("svg", { "font-family": "Arial, Helvetica, sans-serif", "font-size": 12, color: "var(--ink)" });
  const background = element("rect", { fill: "var(--surface)" });
  svg.append(background);
  let y = MARGIN;
  const write = (texts: readonly string[], character: number, line: number, style: Record<string, string | number>) => {
    for (const text of texts.flatMap((each) => wrapped(each, Math.floor(width / character)))) {
      svg.append(element("text", { x: MARGIN, y: y + 0.75 * line, ...style }, text));
      y += line;
    }
  };
  const place = (options: Plot.PlotOptions) => {
    const plot = plotted({ document, width, ...options });
    const inherited = { fill: "currentColor", "text-anchor": "middle" };
    svg.append(element("g", { transform: `translate(${MARGIN} ${y + 8})`, ...inherited }, ...plot.childNodes));
    y += Number(plot.getAttribute("height")) + 8;
  };

  const players = drawing.conditions.flatMap((one) => Object.keys(one.cast).map((name) => nameWithModel(one, name)));
  const { trials, missing } = evidenceOf(drawing.conditions);
  const caption = drawing.isOneGame ? part.caption : `${part.caption} ${trials}; ${missing}.`;
  const notes = [drawing.note ?? "", caption, `Players: ${unique(players).join(", ")}.`, ...more].filter(Boolean);
  write([drawing.title], TITLE_CHARACTER, TITLE_LINE, { fill: "var(--ink)", "font-size": 16, "font-weight": 600 });
  const top = y + 2;
  if (drawing.legend.length > 0) place(legendOf(drawing.legend, width));
  place(part.options(width));
  const plotEnd = y + 4;
  y += 8;
  write(notes, CHARACTER, LINE, { fill: "var(--muted)" });

  const size = { width: width + 2 * MARGIN, height: y + MARGIN };
  for (const [name, value] of Object.entries(size))
    for (const node of [svg, background]) node.setAttribute(name, String(value));
  for (const link of svg.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  for (const node of [svg, ...svg.querySelectorAll("*")]) {
    // With the links and these labels gone, no attribute holds a user's or a model's text.
    node.removeAttribute("aria-label");
    for (const attribute of ["fill", "stroke", "color"]) {
      const variable = /^var\((--[\w-]+)\)$/.exec(node.getAttribute(attribute) ?? "")?.[1];
      if (variable) node.setAttribute(attribute, colour(variable));
    }
  }
  const text = svg.outerHTML
    .replace("<svg", `<svg xmlns="${SVG}" viewBox="0 0 ${size.width} ${size.height}"`)
    // XML does not know this entity of HTML, and has no way to write most control characters.
    .replaceAll("&nbsp;", "\u00a0")
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  return { text, ...size, notes, trim: { top, bottom: size.height - plotEnd } };
}

/** The keys side by side, on as many lines as they need. */
function legendOf(keys: readonly Key[], width: number): Plot.PlotOptions {
  let [x, y] = [0, 0];
  const placed = keys.map((key) => {
    const lines = wrapped(key.label, Math.floor((width - SWATCH) / CHARACTER));
    const needs = lines.length > 1 ? width : SWATCH + key.label.length * CHARACTER;
    if (x > 0 && x + needs > width) [x, y] = [0, y + LINE];
    const place = { ...key, x: x + 6, y: y + 2, text: lines.join("\n") };
    [x, y] = [x + needs + SWATCH, y + LINE * Math.max(0, lines.length - 1)];
    return place;
  });
  const pixels = { type: "identity", axis: null } as const;
  return {
    ...{ height: y + LINE, margin: 0, x: pixels, y: pixels },
    marks: [
      Plot.dot(placed, { x: "x", y: "y", dy: 5, r: 5, fill: "colour", symbol: "symbol" }),
      Plot.text(placed, {
        x: "x",
        y: "y",
        dx: 10,
        text: "text",
        textAnchor: "start",
        lineAnchor: "top",
        lineHeight: LINE / 12,
      }),
    ],
  };
}

function wrapped(text: string, columns: number): string[] {
  return text.match(new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{1,${columns}}`, "gu")) ?? [];
}
