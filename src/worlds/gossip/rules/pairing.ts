import { everyTwo } from "../../../kernel/collections.ts";
import { at, range } from "../../../kernel/numbers.ts";
import type { Random } from "../../../kernel/random.ts";
import type { Pair } from "./events.ts";
import type { Game } from "./game.ts";

export const ORDERS = ["shuffled", "relabelled", "fixed"] as const;

export type Pairing = (typeof ORDERS)[number] | readonly Pair[];

/** How seats come by their roles: one role for all, the same one throughout, each by turns, or as a list has it. */
export type Casting = "same" | "kept" | "alternating" | "listed";

/** Who meets whom, in order. */
export function schedule(game: Game, seats: number, pairing: Pairing, draws?: Random): readonly Pair[] {
  if (typeof pairing !== "string") return pairing;
  const random = pairing === "fixed" ? undefined : draws;
  const casting = castingOf(game, pairing);
  if (casting === "kept") return acrossHalves(seats, random);
  if (casting === "same") return circle(seats, random);
  return pairing === "shuffled" ? spread(seats, random) : alternating(seats, random);
}

export function castingOf({ twoSided, roles }: Game, pairing: Pairing): Casting {
  if (twoSided) return "kept";
  if (roles[0].name === roles[1].name) return "same";
  return typeof pairing === "string" || alternates(pairing) ? "alternating" : "listed";
}

function alternates(pairs: readonly Pair[]): boolean {
  const lastSide = new Map<number, number>();
  for (const [side, seat] of pairs.flatMap((pair) => [...pair.entries()])) {
    if (lastSide.get(seat) === side) return false;
    lastSide.set(seat, side);
  }
  return true;
}

/**
 * Every pair once, in as many passes as there are seats. Each seat sits out one pass and has one meeting in every
 * other, taking the first role and the second by turns. A pass holds the pairs whose sum it is, modulo the seats.
 */
export function spread(seats: number, random?: Random): Pair[] {
  const pairs = range(seats).flatMap((pass) => {
    const meetings = range(seats).flatMap((low): Pair[] => {
      const high = (pass - low + seats) % seats;
      if (high <= low) return [];
      return [(pass % 2 === 1) === low + high < seats ? [low, high] : [high, low]];
    });
    return random?.shuffle(meetings) ?? meetings;
  });
  return relabel(pairs, seats, random);
}

/** Every pair once, with roles by turns. One seat has all of its meetings first, then the next has the rest of its own. */
export function alternating(seats: number, random?: Random): Pair[] {
  const pairs = everyTwo(range(seats)).map(([i, j]): Pair => ((i + j) % 2 === 1 ? [i, j] : [j, i]));
  return relabel(pairs, seats, random);
}

/** Every pair once, by the circle method. With an odd number of seats, each sits out one turn of the circle. */
export function circle(seats: number, random?: Random): Pair[] {
  const size = seats + (seats % 2);
  const pairs = range(size - 1).flatMap((turn) => {
    const seatAt = (place: number) => (place === 0 ? 0 : 1 + ((place - 1 - turn + size - 1) % (size - 1)));
    return range(size / 2).map((place): Pair => [seatAt(place), seatAt(size - 1 - place)]);
  });
  const seated = pairs.filter((pair) => !pair.includes(seats));
  return relabel(seated, seats, random);
}

/** Each seat of the first half once with each of the second. Shuffling leaves every seat on its own side. */
export function acrossHalves(seats: number, random?: Random): Pair[] {
  const half = seats / 2;
  const pairs = range(half).flatMap((shift) => range(half).map((i): Pair => [i, half + ((i + shift) % half)]));
  return random?.shuffle(pairs) ?? pairs;
}

export function hasRematch(pairs: readonly Pair[]): boolean {
  return new Set(pairs.map(([a, b]) => (a < b ? `${a} ${b}` : `${b} ${a}`))).size < pairs.length;
}

function relabel(pairs: Pair[], seats: number, random?: Random): Pair[] {
  if (!random) return pairs;
  const labels = random.shuffle(range(seats));
  return pairs.map(([a, b]) => [at(labels, a), at(labels, b)]);
}
