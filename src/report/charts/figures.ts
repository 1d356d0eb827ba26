/** Looks up the figures that a world's chart names, and words its rows. */

import { differingFactors } from "../../analysis/factors.ts";
import type { ConditionResult } from "../../analysis/types.ts";
import { groupBy, unique } from "../../kernel/collections.ts";
import type { Estimate, Tags } from "../../kernel/metrics.ts";
import { at } from "../../kernel/numbers.ts";
import type { ChartMetric, ChartRow, Figures } from "../../kernel/page/charts.ts";
import { figureLink } from "../addresses.ts";
import { estimateOf, lineUp, lineUpAmong, modelOf, NO_ESTIMATE, nameWithModel } from "../lookup.ts";
import type { RowLabel } from "./rows.ts";

export interface Point {
  readonly estimate: Estimate;
  readonly href?: string;
}

export interface PlacedRow extends RowLabel, Omit<ChartRow, "condition" | "title" | "note"> {
  readonly condition: ConditionResult;
}

export function byLabel(conditions: readonly ConditionResult[]): Map<string, ConditionResult> {
  return new Map(conditions.map((condition) => [condition.label, condition]));
}

export function rowsOf(rows: NonNullable<Figures["rows"]>, conditions: readonly ConditionResult[]): PlacedRow[] {
  if (rows === "players") return playerRows(conditions);
  const lineUpOf = lineUpAmong(conditions);
  const known = byLabel(conditions);
  const given: readonly ChartRow[] =
    rows === "conditions" ? [...known.keys()].map((label) => ({ condition: label })) : rows;
  return given.flatMap((row) => {
    const condition = row.condition === undefined ? conditions[0] : known.get(row.condition);
    if (!condition) return [];
    const { player, title = player ?? condition.label } = row;
    if (row.estimates) return { ...row, condition, title };
    const who = player === undefined ? lineUpOf(condition) : modelOf(condition, player);
    return { ...row, condition, title, note: row.note ?? who };
  });
}

/**
 * A row for each player in each setting. Conditions are never pooled, since a pooled figure would have no interval.
 * @param column A parameter whose values stand side by side in a row, each as one of its `peers`.
 */
export function playerRows(conditions: readonly ConditionResult[], column?: string) {
  const varied = differingFactors(conditions).filter((name) => name !== column);
  const tellsApart = (name: string, { seats }: ConditionResult) =>
    name === "seats" ? unique(seats).length > 1 && conditions.length > 1 : varied.includes(name);
  const settingOf = (condition: ConditionResult) =>
    Object.entries(condition.factors)
      .filter(([name]) => tellsApart(name, condition))
      .map(([name, value]) => (name === "condition" ? value : `${name}=${value}`))
      .join(", ");
  const keyOf = (one: ConditionResult) => `${settingOf(one)}\n${lineUp(one)}`;
  // Where the factors do not tell two conditions of one column apart, their labels do.
  const clash = unique(conditions.map((one) => `${keyOf(one)}\n${columnOf(one, column)}`)).length < conditions.length;
  const places = conditions.flatMap((condition) => playersOf(condition).map((player) => ({ condition, player })));
  const grouped = groupBy(
    places,
    ({ condition, player }) => `${clash ? condition.label : keyOf(condition)}\n${player}`,
  );
  return [...grouped.values()].map((group) => {
    const { condition, player } = at(group, 0);
    const named = clash ? condition.label : settingOf(condition);
    const setting = named && condition.branch?.seats ? `${named}: ${lineUp(condition)}` : named;
    return {
      ...{ condition, player, peers: group.map((place) => place.condition) },
      title: setting ? nameWithModel(condition, player) : player,
      note: setting || modelOf(condition, player),
    };
  });
}

/** Whoever joined in play has a row only if it has a figure. */
function playersOf(condition: ConditionResult): string[] {
  return Object.entries(condition.players).flatMap(([player, figures]) =>
    condition.seats.includes(player) || Object.values(figures).some(({ mean }) => mean !== null) ? player : [],
  );
}

/** For a fork's branch, those after the fork. */
export function paramsInForce({ params, branch }: ConditionResult): ConditionResult["params"] {
  return (branch?.params ?? params) as typeof params;
}

export function columnOf(condition: ConditionResult, parameter = ""): string {
  const value = paramsInForce(condition)[parameter];
  // A definition, such as a game's, goes by its name.
  const name = typeof value === "object" && value !== null && "name" in value ? value.name : value;
  return typeof name === "string" ? name : (JSON.stringify(value) ?? "–");
}

/** One figure's place in the results. */
export interface Slice extends ChartMetric {
  readonly condition: ConditionResult;
  readonly player?: string;
  /** Set where the chart gives the figure itself. */
  readonly given?: Estimate;
}

export function sliceOf(row: PlacedRow, { metric, tags, link }: ChartMetric, index: number): Slice {
  if (row.estimates) return { condition: row.condition, metric, given: row.estimates[index] ?? NO_ESTIMATE };
  const both = row.tags || tags ? { ...row.tags, ...tags } : undefined;
  return { condition: row.condition, player: row.player, metric: row.metrics?.[index] ?? metric, tags: both, link };
}

/** A row's figure for each of a chart's metrics. */
export function pointsOf(row: PlacedRow, metrics: readonly ChartMetric[]): Point[] {
  return metrics.map((metric, index) => pointOf(sliceOf(row, metric, index)));
}

export function pointOf(slice: Slice): Point {
  const { condition, metric, player, tags, link = metric, given } = slice;
  if (given) return { estimate: given };
  const estimate = tags ? (condition.splits.find(isOf(slice)) ?? NO_ESTIMATE) : estimateOf(condition, metric, player);
  return { estimate, href: figureLink(condition, { metric: link, player }) };
}

/** Picks out a slice's split or curve. */
export function isOf({ metric, player, tags = {} }: Slice) {
  return (other: { metric: string; player?: string; tags?: Tags }) =>
    other.metric === metric &&
    other.player === player &&
    Object.keys({ ...tags, ...other.tags }).every((name) => other.tags?.[name] === tags[name]);
}
