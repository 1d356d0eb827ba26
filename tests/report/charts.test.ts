import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { writeReport } from "../../src/index.ts";
import { workspace } from "../support/command.ts";
import { chart, visit } from "./browser.ts";
import { play } from "./sample-run.ts";

test("a chart's axis reaches its rule at 0, however far from it the figures are", async (context) => {
  const { path } = workspace();
  await play(path("run.db"), {
    world: "promises",
    players: { newcomer: { strategy: "believer", noise: 0.05 }, liar: "strategy/premeditated-liar" },
    seats: { newcomer: 1, liar: 4 },
    params: { game: "public-goods", rounds: 4 },
    trials: 20,
  });
  await writeReport(path("run.db"), path("report.html"));
  const page = await visit(context, pathToFileURL(path("report.html")).href);
  const gap = chart(page, "Payoff gap, by round");
  await gap.scrollIntoViewIfNeeded();
  const height = Number(await gap.locator('[aria-label="rule"] line').getAttribute("y1"));
  expect(height).toBeGreaterThanOrEqual(0);
  expect(await gap.locator('[aria-label="y-axis tick label"] text').last().textContent()).toBe("0");
});
