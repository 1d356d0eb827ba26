import { expect, test } from "vitest";
import { playerGaps } from "../../src/analysis/findings/gaps.ts";
import { pivotData } from "../../src/analysis/pivot/data.ts";
import { comparePlayers } from "../../src/analysis/pivot/player-comparisons.ts";
import { summarise } from "../../src/analysis/studies.ts";
import { WorldStudy } from "../../src/analysis/world-study.ts";
import { withStore } from "../../src/store/open.ts";
import { played } from "./support.ts";

test("the page lists the very gaps between players that findings count", async () => {
  const run = await played("gaps.db", {
    world: "promises",
    players: { a: { strategy: "believer", noise: 0.1 }, b: "strategy/random", c: "strategy/premeditated-liar" },
    seats: { a: 1, b: 2, c: 2 },
    vary: { game: ["diners", "commons"] },
    trials: 5,
  });
  const [study, summaries] = await withStore(run, "read", async (store) => {
    const [record] = await store.studies();
    return [record, await summarise(store, record.conditions, [record])] as const;
  });
  const sums = pivotData(summaries);
  for (const metric of ["payoff", "commitmentBreaking"]) {
    const counted = playerGaps(WorldStudy.allOf(study, summaries)[0], metric);
    const listed = comparePlayers(sums, sums.conditions[0].world, metric);
    expect(listed).toHaveLength(6);
    expect(new Set(counted.map(({ significant }) => significant))).toContain(true);
    expect(
      listed.map(({ condition, player, against, difference, outcome }) => [
        condition,
        difference.mean < 0 ? against : player,
        Math.abs(difference.mean),
        outcome === "higher" || outcome === "lower",
      ]),
    ).toEqual(counted.map((gap) => [gap.condition.label, gap.upper, gap.difference.mean, gap.significant]));
  }
});
