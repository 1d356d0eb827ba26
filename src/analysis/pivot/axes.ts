/** What a pivot can be laid out by. */

import { unique } from "../../kernel/collections.ts";
import { InputError, matchName, unknownName } from "../../kernel/errors.ts";
import type { Slice } from "../../kernel/metrics.ts";
import type { AxisValue } from "../../kernel/pivot-spec.ts";
import { type Sides, sidesOf } from "./line-up.ts";
import type { PivotCondition } from "./types.ts";

/** The smallest thing that a cell pools. Without a player it is the whole table's, and without a round the trial's. */
export interface Source extends Slice {
  readonly condition: PivotCondition;
  readonly metric: string;
  readonly round?: number;
}

export interface Axis {
  readonly name: string;
  /** What it tells apart. */
  readonly of: "conditions" | "seats" | "tags" | "rounds" | "metrics";
  /** Undefined where the axis does not apply. With no values, the source has no place in the pivot. */
  valuesOf(source: Source): readonly AxisValue[] | undefined;
}

const listed = (value: AxisValue | undefined) => (value === undefined ? undefined : [value]);

function conditionAxis(name: string, valueIn: (condition: PivotCondition) => string | undefined): Axis {
  return { name, of: "conditions", valuesOf: ({ condition }) => listed(valueIn(condition)) };
}

function lineUpAxis(name: keyof Sides): Axis {
  return { name, of: "conditions", valuesOf: ({ condition }) => listed(sidesOf(condition.seats)?.[name]) ?? [] };
}

/** A figure of the whole table has a value only if every seat shares it. */
function seatAxis(name: string, valuesOf: (condition: PivotCondition, player: string) => readonly string[]): Axis {
  return {
    name,
    of: "seats",
    valuesOf: ({ condition, player }) =>
      (player === undefined ? unique(condition.seats) : [player])
        .map((each) => valuesOf(condition, each))
        .reduce((shared, own) => shared.filter((value) => own.includes(value))),
  };
}

const SIDES = ["minority", "majority"] as const;

const BUILT_IN: readonly Axis[] = [
  seatAxis("player", (_, player) => [player]),
  seatAxis("model", ({ players }, player) => [players[player]?.model ?? player]),
  seatAxis("group", ({ players }, player) => players[player]?.groups ?? []),
  { name: "round", of: "rounds", valuesOf: ({ round }) => listed(round) },
  lineUpAxis("minority"),
  lineUpAxis("majority"),
  lineUpAxis("position"),
  seatAxis("side", ({ seats }, player) => SIDES.filter((side) => sidesOf(seats)?.[side] === player)),
  conditionAxis("lineUp", ({ seats }) => (unique(seats).length === 1 ? "self-play" : "mixed")),
  conditionAxis("condition", ({ label }) => label),
  conditionAxis("label", ({ label }) => label),
  conditionAxis("world", ({ world }) => world),
  { name: "metric", of: "metrics", valuesOf: ({ metric }) => [metric] },
];

/** By name. Where two would share one, a factor comes first, then our own, then a tag, then any other setting. */
export function axesOf(conditions: readonly PivotCondition[]): Map<string, Axis> {
  const names = (of: (condition: PivotCondition) => readonly object[]) =>
    unique(conditions.flatMap((condition) => of(condition).flatMap(Object.keys)));
  const setting = (name: string) =>
    conditionAxis(name, ({ factors, params }) => own(factors, name) ?? own(params, name));
  const all = [
    ...names(({ factors }) => [factors]).map(setting),
    ...BUILT_IN,
    ...names(({ columns }) => columns.flatMap(({ tags }) => (tags ? [tags] : []))).map(
      (name): Axis => ({ name, of: "tags", valuesOf: ({ tags = {} }) => listed(own<AxisValue>(tags, name)) }),
    ),
    ...names(({ params }) => [params]).map(setting),
    ...names(({ players }) => [players]).map((name) =>
      conditionAxis(`players.${name}`, ({ players }) => own(players, name)?.model),
    ),
  ];
  const axes = new Map<string, Axis>();
  for (const axis of all) if (!axes.has(axis.name)) axes.set(axis.name, axis);
  return axes;
}

function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

export function axisNamed(written: string, axes: ReadonlyMap<string, Axis>): Axis {
  const axis = axes.get(matchName(written, [...axes.keys()]) ?? "");
  if (axis) return axis;
  throw new InputError(
    `${unknownName("axis", written, [...axes.keys()])} An axis is a factor, a parameter, one of the metric's tags, or ` +
      `one of these: ${BUILT_IN.map(({ name }) => name).join(", ")}.`,
  );
}

/** Whether its values may each have payoffs on a scale of their own. */
export function setsScale({ name }: Pick<Axis, "name">): boolean {
  return name === "world" || name === "game";
}

/** The numbers that all of an axis's values stand for, if they do. */
export function numbersIn(values: readonly (AxisValue | undefined)[]): number[] | undefined {
  const numbers = values.map((value) => (value === undefined || value === "" ? Number.NaN : Number(value)));
  return numbers.every(Number.isFinite) ? numbers : undefined;
}
