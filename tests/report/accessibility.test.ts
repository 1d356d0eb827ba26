import { pathToFileURL } from "node:url";
import { beforeAll, test } from "vitest";
import { at } from "../../src/kernel/numbers.ts";
import { readResults } from "../../src/library.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { scratch } from "../analysis/support.ts";
import { eventually, expectAccessible, expectNothingCut, visit, WIDTHS } from "./browser.ts";
import { play, playSampleRun } from "./sample-run.ts";

const run = scratch("run.db");
const file = pathToFileURL(scratch("report.html")).href;
/** Each view's address, and the last thing that it draws. */
let views: Record<string, string>;

beforeAll(async () => {
  await playSampleRun(run);
  const silent = {
    world: "promises",
    players: { mute: () => undefined, liar: "strategy/premeditated-liar" },
    conditions: [
      { label: "silent", seats: { mute: 1, liar: 2 } },
      { label: "loud", seats: { liar: 3 } },
    ],
    params: { rounds: 1 },
    exhibits: [{ name: "payoffs", title: "Payoffs", metrics: ["payoff"], rows: ["player"], chart: "intervals" }],
    trials: 2,
  };
  await play(run, silent, "silent");
  await writeReport(run, scratch("report.html"));
  const { otherStudies } = await readResults(run);
  const lab = (kind: string) => otherStudies.find((name) => name.startsWith(kind));
  const first = async (study: string) => at((await readResults(run, { study })).conditions, 0).id;
  views = {
    "study/main?open.published=1": ".detail svg",
    "study/gossip": ".detail svg",
    "study/market": ".detail svg a",
    [`study/${lab("fork")}`]: ".branches .row",
    [`study/${lab("audit")}`]: "table",
    "study/main/tables?metric=payoff": "svg",
    "study/main/pivot?open.filters=1&open.conditions=1": "svg",
    "study/silent/exhibits": "svg",
    "study/main/comparisons?metric=commitmentBreaking": "[aria-label='Comparisons between players']",
    "study/main/transcripts": "table",
    "study/main/transcripts?q=script": "[aria-busy=false]",
    "study/silent/transcripts?missing=1": "table",
    [`condition/${await first("own")}`]: ".detail svg",
    [`trial/${await first("main")}/1?call=plan.0.1`]: "pre",
    [`trial/${await first("gossip")}/1?seat=1&view=seat`]: ".round",
    [`trial/${await first("market")}/1?round=3`]: ".round table",
    [`trial/${await first("own")}/1`]: ".round",
  };
});

test.for(WIDTHS)(
  "at %i px, no view is cut or has a serious fault of access, in either theme",
  async (width, context) => {
    const page = await visit(context, file, { width });
    for (const [address, last] of Object.entries(views)) {
      await page.goto(`${file}#/${address}`);
      await page.locator(`main ${last}`).first().waitFor();
      await eventually(() => page.locator(".waiting").count()).toBe(0);
      await expectNothingCut(page);
      await expectAccessible(page);
      // A theme changes nothing but colours.
      await page.getByRole("button", { name: /theme$/ }).dispatchEvent("click");
      await expectAccessible(page, ["color-contrast", "link-in-text-block"]);
    }
  },
);
