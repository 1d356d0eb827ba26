/** A pivot's state, which lives in the page's address. */

import { type Axis, axesOf, numbersIn } from "../../../src/analysis/pivot/axes.ts";
import { sourcesOf } from "../../../src/analysis/pivot/sources.ts";
import type { PivotData } from "../../../src/analysis/pivot/types.ts";
import { unique } from "../../../src/kernel/collections.ts";
import type { AxisValue, PivotSpec } from "../../../src/kernel/pivot-spec.ts";
import { type Query, type Route, WHERE } from "../route.ts";

/** An axis on which a metric has more than one value. */
export interface Choice {
  readonly name: string;
  readonly of: Axis["of"];
  readonly values: readonly AxisValue[];
}

export interface State extends PivotSpec {
  readonly rows: readonly string[];
  readonly cols: readonly string[];
  readonly where: Readonly<Record<string, string>>;
}

/** Stands for a side with no axis, since an address drops an empty value. */
const NONE = "-";

export function choicesIn({ conditions }: PivotData, metric: string): Choice[] {
  return [...axesOf(conditions).values()].flatMap((axis) => {
    const values = unique(sourcesOf(conditions, metric, [axis]).flatMap((source) => axis.valuesOf(source) ?? []));
    return values.length > 1 ? { name: axis.name, of: axis.of, values } : [];
  });
}

export function stateIn(query: Route["query"], data: PivotData, choices: readonly Choice[]): State {
  const axes = (list = NONE) => (list === NONE ? [] : list.split(","));
  const [axis = "", ...value] = query.from?.split("=") ?? [];
  return {
    ...(query.rows || query.cols ? { rows: axes(query.rows), cols: axes(query.cols) } : firstSides(data, choices)),
    where: Object.fromEntries(
      Object.entries(query).flatMap(([key, text]) =>
        key.startsWith(WHERE) && text ? [[key.slice(WHERE.length), text]] : [],
      ),
    ),
    ...(axis && { relativeTo: { [axis]: value.join("=") } }),
    ...(query.cumulative && { cumulative: true }),
  };
}

/** New axes. Whatever depended on the old ones goes with them. */
export function sidesQuery({ rows, cols }: Pick<State, "rows" | "cols">): Query {
  return { rows: rows.join() || NONE, cols: cols.join() || NONE, from: undefined, cumulative: undefined };
}

/** Players down the side, against a numeric factor if there is one. Otherwise the study's first factors. */
function firstSides({ conditions }: PivotData, choices: readonly Choice[]): Pick<State, "rows" | "cols"> {
  const factors = choices.filter(({ name }) => conditions.some(({ factors }) => Object.hasOwn(factors, name)));
  const who = ["player", "model"].find((axis) => choices.some(({ name }) => name === axis));
  const others = factors.filter(({ name }) => !who || !/^(seats|players\.[^.]+)$/.test(name));
  const numeric = others.find(({ values }) => numbersIn(values))?.name;
  const [first, second] = [...(who ? [who] : []), ...others.map(({ name }) => name)].filter((name) => name !== numeric);
  const across = numeric ?? second;
  return { rows: first ? [first] : [], cols: across ? [across] : [] };
}
