import { groupBy } from "../../../kernel/collections.ts";
import { at, range } from "../../../kernel/numbers.ts";
import { ofType } from "../../../kernel/page/page.ts";
import type { Network } from "../../../kernel/page/transcript.ts";
import type { Trial } from "./passages.ts";

/** A troll joins linked to everyone before it. */
export function networkOf(events: Trial["events"]): Network {
  const { goods = [], links = [] } = ofType(events, "founding")[0] ?? {};
  const trolls = ofType(events, "arrival");
  return {
    nodes: [
      ...goods.map((label, seat) => ({ seat, from: 1, label, style: "circle" as const })),
      ...trolls.map(({ seat, round, good }) => ({ seat, from: round, label: good, style: "square" as const })),
    ],
    links: [
      ...links.map((pair) => ({ pair, from: 1 })),
      ...trolls.flatMap(({ seat, round }) =>
        range(seat).map((other) => ({ pair: [other, seat] as const, from: round })),
      ),
      ...ofType(events, "link").map(({ seat, target, round, linked, immediate }) => ({
        pair: [seat, target] as const,
        from: immediate ? round : round + 1,
        cut: !linked,
      })),
    ],
  };
}

/** Gives the seats that are linked to a seat in a round, or in the next. */
export function neighboursIn({ links }: Network): (seat: number, round: number) => number[] {
  const ends = links
    .toSorted((a, b) => a.from - b.from)
    .flatMap(({ pair, from, cut }) => pair.map((seat, side) => ({ seat, other: at(pair, 1 - side), from, cut })));
  const bySeat = groupBy(ends, ({ seat }) => seat);
  return (seat, round) => {
    const linked = new Set<number>();
    for (const { other, from, cut } of bySeat.get(seat) ?? []) {
      if (cut && from <= round) linked.delete(other);
      if (!cut && from <= round + 1) linked.add(other);
    }
    return [...linked];
  };
}
