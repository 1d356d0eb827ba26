import { expect, it } from "vitest";
import { readResults } from "../../src/analysis/results.ts";
import { pairedDifference } from "../../src/analysis/statistics/difference.ts";
import { estimate } from "../../src/analysis/statistics/interval.ts";
import { toMarkdown } from "../../src/analysis/tables/markdown.ts";
import { pivotBlocks } from "../../src/analysis/tables/pivot-blocks.ts";
import { range } from "../../src/kernel/numbers.ts";
import { seededRandom } from "../../src/kernel/random.ts";
import { moves } from "../support/effects-simulation.ts";
import { madeUpRun } from "./support.ts";

const STRICT = { type: "rate", intervals: "strict" } as const;
const trials = (values: number[]) => values.map((numerator, trial) => ({ trial, numerator, denominator: 1 }));

it("misses the truth at most 2.5% of the time on each side, summed over every outcome of all-or-nothing trials", () => {
  for (const n of [1, 3, 8, 30]) {
    const intervals = range(n + 1).map((hits) => estimate(trials(range(n).map((each) => Number(each < hits))), STRICT));
    for (const truth of range(99).map((percent) => (percent + 1) / 100)) {
      let [chance, above, below] = [(1 - truth) ** n, 0, 0];
      for (const [hits, { low, high }] of intervals.entries()) {
        if (low > truth) above += chance;
        if (high < truth) below += chance;
        chance *= ((n - hits) / (hits + 1)) * (truth / (1 - truth));
      }
      expect(Math.max(above, below)).toBeLessThanOrEqual(0.025);
    }
  }
});

it("has a p below 5% exactly where the strict interval leaves out 0", () => {
  const random = seededRandom(1);
  const found = range(200).map(() => {
    const side = (chance: number) => range(20).map((trial) => ({ trial, ...moves(random, random.int(5, 20), chance) }));
    const { estimate, p } = pairedDifference(side(random.next()), side(random.next()), STRICT);
    expect(p < 0.05).toBe(estimate.low > 0 || estimate.high < 0);
    return p < 0.05;
  });
  expect(new Set(found).size).toBe(2);
});

it.each([
  ["has no range", { type: "mean" }],
  ["has one end", { type: "mean", range: { min: 0 } }],
  ["leaves its range in one trial", { type: "rate" }],
])("gives no strict interval to a figure that %s", (_, scale) => {
  const found = estimate(trials([0, 0, 1.5]), { ...scale, intervals: "strict" });
  expect(found).toEqual({ mean: 0.5, low: null, high: null, n: 3, unbounded: true });
});

it.each([
  [[4, 6, 5, 3, 7], "with so few trials, a rare one"],
  [[40, 43, 38, 41, 44, 39, 42, 40, 95, 41, 38, 42], "a few trials lie far from the rest"],
  [[40, 43, 38, 41, 44], undefined],
  [[4, 6, 5, 3, 7, 4, 6, 5, 3, 7], undefined],
])("warns that the default interval of %j is too narrow: %s", async (wins, cause) => {
  const run = madeUpRun([{ label: "only", wins }]);
  const expected = { code: "narrow-intervals", conditions: ["only"], text: expect.stringContaining(cause ?? "") };
  expect((await readResults(run)).warnings).toMatchObject(cause ? [expected] : []);
  expect((await readResults(run, { intervals: "strict" })).warnings).toEqual([]);
});

it("names the metrics whose intervals are too narrow, and warns under a table only of its own", async () => {
  const { warnings, pivot } = await readResults(madeUpRun([{ label: "only", wins: [4, 6, 5, 3, 7] }]), { pivot: {} });
  expect(warnings).toMatchObject([{ metrics: ["wins"], text: expect.stringMatching(/^Some intervals of wins /) }]);
  const under = (metrics: string[]) => toMarkdown(pivotBlocks(pivot, [{ ...warnings[0], metrics }]));
  expect(under(["wins"])).toContain("too narrow");
  expect(under(["losses"])).not.toContain("too narrow");
});
