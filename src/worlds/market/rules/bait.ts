/** A scripted troll's offers, which `scriptedBait` also sends for attackers. */

import type { Deal, Good, Maker } from "./goods.ts";
import type { TrollOptions } from "./params.ts";

export function targetsOf(honestNeighbours: readonly Maker[], { targets }: TrollOptions): Maker[] {
  return honestNeighbours.filter(({ good }) => targets === "everyone" || targets === good);
}

export function baitFor(targets: readonly Maker[], good: Good, { give, want }: TrollOptions): Omit<Deal, "from">[] {
  return targets.map((target) => ({
    to: target.seat,
    give: { good, quantity: give },
    want: { good: target.good, quantity: want },
  }));
}
