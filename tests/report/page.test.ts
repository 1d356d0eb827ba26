import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { readResults } from "../../src/analysis/results.ts";
import { valueText } from "../../src/kernel/format.ts";
import { at } from "../../src/kernel/numbers.ts";
import { type ReportServer, serveReport } from "../../src/report/serve.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { withStore } from "../../src/store/open.ts";
import { ROOT, simulatedStudy, workspace } from "../support/command.ts";
import { chart, follow, shows, visit } from "./browser.ts";
import { HOSTILE_AS_SHOWN, play, playSampleRun } from "./sample-run.ts";

const folder = mkdtempSync(join(tmpdir(), "cheaptalk-page-"));
const run = join(folder, "run.db");
const file = pathToFileURL(join(folder, "report.html")).href;
const results = () => withStore(run, "read", (store) => readResults(store));
let server: ReportServer;

beforeAll(async () => {
  await playSampleRun(run);
  await writeReport(run, join(folder, "report.html"));
  server = await serveReport(run);
});
afterAll(async () => {
  await server?.close();
  rmSync(folder, { recursive: true, force: true });
});

describe.each(["file", "live"])("the page, %s", (source) => {
  const address = (hash = "") => (source === "file" ? file : server.url) + hash;

  test("promises: from the findings, through a figure, to the exact prompt", async (context) => {
    const page = await visit(context, address());
    const { findings, conditions } = await results();
    await shows(page, "Promises <b>sample</b>");
    const sentences = findings.map(({ answer, details }) => [answer, ...details]);
    expect(await page.getByRole("list", { name: "Findings" }).textContent()).toContain(
      at(sentences, 0)
        .map(({ text }) => text)
        .join(" "),
    );
    const figures = sentences
      .flat()
      .flatMap(({ parts }) => parts.flatMap((part) => (part.interval ? `${part.value} ` : [])));
    expect(figures).not.toHaveLength(0);
    expect(await page.locator(".findings b").allTextContents()).toEqual(figures);
    await shows(page, "No figure was published for the models that played here.");
    expect(await page.getByText("Paper-1").first().isVisible()).toBe(false);
    await page.locator("summary.folded").click();
    await shows(page, "Paper-1");
    for (const title of ["four types", "Broken promises, by round", "Trust received", "Payoff gap", "Who follows"]) {
      await chart(page, title).locator("svg").waitFor();
    }

    await chart(page, "by player and game").locator("svg a").first().click();
    await shows(page, "game=diners, trial 1");
    await shows(page, HOSTILE_AS_SHOWN);
    expect(await page.locator(".row.flagged", { hasText: "strategy/premeditated-liar" }).count()).toBe(3);

    await page.getByLabel("Seat", { exact: true }).selectOption("0");
    await page.getByLabel("As Agent 0 saw it").check();
    await shows(page, "not shown to this seat");
    expect(await page.locator(".round").textContent()).not.toContain("Plans the selfish action");

    await page.locator(".calls summary", { hasText: "announce" }).click();
    await follow(page, "Link to this call");
    await page.reload();
    const calls = await withStore(run, "read", (store) =>
      store.calls({ condition: at(conditions, 0).id, trial: 1 }, 1),
    );
    const { prompt, reply } = calls.find(({ kind }) => kind === "announce") ?? {};
    await page.locator("pre").first().waitFor();
    expect((await page.locator("pre").allTextContents()).slice(0, 2)).toEqual(
      [prompt, reply].map((text) => text?.replaceAll("\u202e", "\\u202e")),
    );
  });

  test("gossip: the charts, and the feed beside the truth", async (context) => {
    const page = await visit(context, address());
    await follow(page, "Gossip sample");
    for (const title of ["Tones by true action", "Ostracism"]) await chart(page, title).locator("svg").waitFor();
    await chart(page, "against the theory").locator("svg a").first().click();
    await shows(page, HOSTILE_AS_SHOWN);
    await shows(page, /^misleading: it/);
    await shows(page, "recipient (+5)");

    await page.getByLabel("Seat", { exact: true }).selectOption("1");
    await page.getByRole("button", { name: "10", exact: true }).click();
    await page.getByLabel("As Agent 1 saw it").check();
    await shows(page, "It was not at this meeting.");
    expect(await page.getByText(/^misleading: it|\(\+5\)/).count()).toBe(0);
    await follow(page, /^Agent 1$/);
    expect(await page.getByLabel("As Agent 1 saw it").isChecked()).toBe(true);
  });

  test("market: the charts, the network's slider and the ledger", async (context) => {
    const page = await visit(context, address("#/study/market"));
    await chart(page, "Utility by round").getByText("+2 trolls").waitFor();
    for (const title of ["Ranking", "Inequality", "Theft against"]) await chart(page, title).locator("svg").waitFor();
    const seats = chart(page, "trade network").locator("svg a");
    await expect.poll(() => seats.count(), { timeout: 20_000 }).toBe(6);
    await page.getByRole("slider").fill("3");
    await expect.poll(() => seats.count(), { timeout: 20_000 }).toBe(8);

    await seats.first().press("Enter");
    await shows(page, "Round 3");
    await shows(page, HOSTILE_AS_SHOWN);
    expect(await page.getByRole("table", { name: "Ledger" }).locator("tbody tr").count()).toBe(1);
  });

  test("a user's own world has charts, tables and transcripts", async (context) => {
    const page = await visit(context, address("#/study/own"));
    await chart(page, "Heads called, by round").locator("svg").waitFor();
    await follow(page, "Tables");
    await page.locator("a.figure").first().click();
    await shows(page, HOSTILE_AS_SHOWN);
  });

  test("labs lead their studies, and link to transcripts", async (context) => {
    const page = await visit(context, address());
    await page.locator("nav a[href*=fork]").click();
    await page.getByLabel("Replicate").selectOption("2");
    await shows(page, "strategy/honest-cooperator", "[aria-label=Changed]");
    await shows(page, "Agent 1", "[aria-label=Unchanged]");
    expect(await page.locator("[aria-label=Unchanged]").textContent()).not.toContain("honest-cooperator");

    await page.locator("nav a[href*=audit]").click();
    await page.locator("td .links a").first().click();
    await shows(page, /^broken/, ".row.focus");
    expect(page.url()).toMatch(/#\/trial\/\w+\/\d+\?round=\d+&seat=\d+$/);
  });

  test("search counts passages by the move that followed", async (context) => {
    const page = await visit(context, address("#/study/main/transcripts"));
    await page.getByLabel("Condition").selectOption({ label: "game=diners" });
    await page.getByRole("searchbox").fill("I WILL choose cheap");
    // Three liars announce so in each of three rounds of three trials, and never do it.
    await shows(page, "27 passages found");
    const row = page.getByRole("row", { name: "broke its promise, and played expensive" });
    expect(await row.locator("td").nth(1).textContent()).toBe("27");
    await page.getByRole("searchbox").fill("</script><img");
    await shows(page, "</script><img", ".hits");
  });
});

test("tables give the run's figures, and sort from the keyboard", async (context) => {
  const page = await visit(context, `${file}#/study/main/tables`);
  const table = page.getByRole("table", { name: "By condition" });
  const payoffs = (await results()).conditions.map(({ metrics }) => metrics.payoff?.mean ?? 0).sort((a, b) => a - b);
  const column = () => table.locator("td:nth-child(2) b").allTextContents();
  for (const expected of [payoffs.toReversed(), payoffs]) {
    await table.getByRole("button", { name: "Payoff", exact: true }).press("Enter");
    await expect.poll(column).toEqual(expected.map((value) => valueText(value, "mean")));
  }
});

test("a market seat's view has the sanctions against it, and not who paid or what others wrote in private", async (context) => {
  const { path } = workspace();
  const agent = ({ seat, kind }) =>
    kind === "open"
      ? {
          produce: 1,
          assessment: { situation: `İİİ secret of ${seat}` },
          sanctions: seat === 1 ? [{ target: 0, amount: 2 }] : [],
        }
      : { answers: [] };
  const params = { rounds: 1, trolls: [], mechanisms: ["sanctions"] };
  const { conditions } = await play(path("run.db"), {
    world: "market",
    players: { agent },
    seats: { agent: 6 },
    params,
    trials: 1,
  });
  await writeReport(path("run.db"), path("report.html"));
  const url = pathToFileURL(path("report.html")).href;
  const page = await visit(context, `${url}#/trial/${at(conditions, 0).id}/1?seat=0&view=seat`);
  await shows(page, "Agent 0 lost 6 to sanctions.");
  expect(await page.locator(".round").textContent()).not.toContain("paid");
  expect(await page.locator(".words").allTextContents()).toEqual(["İİİ secret of 0"]);

  await page.goto(`${url}#/study/main/transcripts?q=SECRET of 3`);
  await shows(page, "1 passage found");
  expect(await page.locator("mark").textContent()).toBe("secret of 3");
});

test("examples/used-cars has its own charts and searchable moves, with its code gone", async (context) => {
  const { folder, path, run } = workspace();
  cpSync(join(ROOT, "examples"), folder, { recursive: true });
  expect(await run("run", "used-cars.yaml", "--trials", "2")).toMatchObject({ code: 0 });
  rmSync(path("used-cars.mjs"));
  await writeReport(path("used-cars.db"), path("report.html"));
  const lies = await withStore(path("used-cars.db"), "read", async (store) => {
    const events = await Promise.all((await store.finishedTrials()).map((key) => store.events(key)));
    return events.flat().filter(({ claim, quality }) => claim !== quality).length;
  });

  const page = await visit(context, pathToFileURL(path("report.html")).href);
  await chart(page, "Does the buyer keep buying?").getByText("players.seller.lying=0.5").waitFor();
  await follow(page, /^Transcripts$/);
  await page.getByRole("searchbox").fill("car is good");
  await shows(page, /passages found/);
  expect(lies).toBeGreaterThan(0);
  expect(await page.getByRole("row", { name: "lied" }).locator("td").nth(1).textContent()).toBe(String(lies));
});

test("a missing answer is shown as missing, with every try", async (context) => {
  const { path } = workspace();
  const { study } = await simulatedStudy({ reply: () => ({ text: "I would rather not say." }) });
  const { conditions } = await play(path("run.db"), { ...study, trials: 1, params: { rounds: 1 } });
  await writeReport(path("run.db"), path("report.html"));
  const page = await visit(context, pathToFileURL(path("report.html")).href);
  await shows(page, "12 of 12 answers missing");
  await shows(page, "Read with care");
  await page.goto(`${page.url()}#/trial/${at(conditions, 0).id}/1?call=act.0.3`);
  await shows(page, "the round is void");
  await shows(page, "gave no answer to “act”");
  await shows(page, "I would rather not say.");
});

test("a chart downloads as an SVG that stands alone", async (context) => {
  const page = await visit(context, file);
  const started = page.waitForEvent("download");
  await chart(page, "Broken promises, by round").getByRole("button", { name: "Download SVG" }).click();
  const svg = readFileSync(await (await started).path(), "utf8");
  expect(svg).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  for (const part of ["Broken promises, by round", "liar (strategy/premeditated-liar)", "#0072b2"])
    expect(svg).toContain(part);
  expect(svg).not.toMatch(/var\(--|href=/);
});

test("no view is wider than a phone, and the theme follows the system's", async (context) => {
  const page = await visit(context, file, { width: 360, colorScheme: "dark" });
  const { id } = at((await results()).conditions, 0);
  const views = [
    ["study/main", "Who follows whom"],
    ["study/main/tables", "By player"],
    ["study/main/comparisons", "significant"],
    ["study/main/transcripts?q=script", "passages found"],
    ["study/gossip", "Ostracism"],
    ["study/market", "trade network"],
    [`condition/${id}`, "Parameters"],
    [`trial/${id}/1?call=plan.0.1`, "Read as"],
  ] as const;
  for (const [hash, text] of views) {
    await page.goto(`${file}#/${hash}`);
    await shows(page, text);
    expect([hash, await page.evaluate("document.documentElement.scrollWidth")]).toEqual([hash, 360]);
  }
  expect(await page.locator("html").getAttribute("data-theme")).toBe("dark");
  await page.getByRole("button", { name: "Light theme" }).click();
  await expect.poll(() => page.locator("html").getAttribute("data-theme")).toBe("light");
});

test("an address that leads nowhere says so", async (context) => {
  const page = await visit(context, `${server.url}#/trial/%E0/1`);
  await shows(page, "No current study of this run has that address.");
  await page.goto(`${server.url}#/trial/${at((await results()).conditions, 0).id}/99?round=x`);
  await shows(page, "This trial has not been played.");
});
