/** A study's conditions as the cells of a factorial design. */

import { groupBy, unique } from "../../kernel/collections.ts";
import { canonical, type JsonObject } from "../../kernel/json.ts";
import type { PlayerSpec } from "../../players/spec.ts";

/** What a design needs to know of a condition. */
export interface Setting {
  readonly factors: Levels;
  readonly params: JsonObject;
  readonly seats: readonly string[];
  readonly players: Readonly<Record<string, PlayerSpec>>;
}

/** A value for each of some factors. */
export type Levels = Readonly<Record<string, string>>;

/** A condition's whole table, or one player's seats at it. */
interface Member<Item> {
  readonly condition: Item;
  readonly player?: string;
}

/** The members that have the same value of every factor. Their figures are pooled. */
export interface Cell<Item> {
  readonly levels: Levels;
  readonly members: readonly Member<Item>[];
}

/** The seated players who bear each tag. A study may vary them, so one name can be in two groups in two conditions. */
export function groupsOf(players: Setting["players"], seats: readonly string[]): Map<string, string[]> {
  const seated = unique(seats);
  const tagsOf = (player: string) => (Object.hasOwn(players, player) && players[player]?.tags) || [];
  return new Map(
    unique(seated.flatMap(tagsOf)).map((tag) => [tag, seated.filter((player) => tagsOf(player).includes(tag))]),
  );
}

/** Who has each value of a factor that divides the seats of a table. */
type Seating = (condition: Setting) => ReadonlyMap<string, readonly string[]>;

export const SEATINGS: ReadonlyMap<string, Seating> = new Map<string, Seating>([
  ["player", ({ seats }) => new Map(seats.map((player) => [player, [player]]))],
  ["group", ({ players, seats }) => groupsOf(players, seats)],
]);

/** Each factor's values, in the study's order. */
export function valuesOf(conditions: readonly Pick<Setting, "factors">[]): Map<string, string[]> {
  const settings = groupBy(
    conditions.flatMap(({ factors }) => Object.entries(factors)),
    ([name]) => name,
  );
  return new Map([...settings].map(([name, entries]) => [name, unique(entries.map(([, value]) => value))]));
}

/**
 * A factor that a condition lacks has no effect there, as tones have none without gossip, so the condition stands in
 * the cell of each of its values.
 * @param factors Those that tell cells apart, with their values.
 * @param within The members of one condition, by the levels that they add to its own.
 */
export function cellsOf<Item extends Setting>(
  conditions: readonly Item[],
  factors: ReadonlyMap<string, readonly string[]>,
  within: (condition: Item) => readonly Cell<Item>[],
): Cell<Item>[] {
  const placed = conditions.flatMap((condition) =>
    [...factors].reduce((cells, [name, all]) => {
      const own = Object.hasOwn(condition.factors, name) ? condition.factors[name] : undefined;
      return cells.flatMap(({ levels, members }) =>
        (own === undefined ? all : [own]).map((value) => ({ levels: { ...levels, [name]: value }, members })),
      );
    }, within(condition)),
  );
  return [...groupBy(placed, ({ levels }) => JSON.stringify(levels)).values()].map((same) => ({
    levels: same[0]?.levels ?? {},
    members: same.flatMap(({ members }) => members),
  }));
}

/** Whether a factor decides who is at the table and leaves the rules alone, as one that swaps a player's model does. */
export function decidesWhoPlays(factor: string, conditions: readonly Setting[], seating: Seating): boolean {
  const alike = [...groupBy(conditions, ({ factors }) => canonical({ ...factors, [factor]: "" })).values()];
  const varies = (of: (condition: Setting) => string) => alike.some((some) => new Set(some.map(of)).size > 1);
  return varies((each) => canonical([...seating(each).keys()].sort())) && !varies(({ params }) => canonical(params));
}
