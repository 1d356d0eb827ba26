import { existsSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { serveReport } from "../../src/report/serve.ts";
import { writeReport } from "../../src/report/write-report.ts";
import { releasedRun } from "../store/support.ts";
import { billed, gate, PRICED, simulatedStudy, until, workspace } from "../support/command.ts";
import { expectAccessible, follow, shows, visit, WIDTHS } from "./browser.ts";

const STATUS = ".run-status";

async function serve(run: string, port?: number) {
  const server = await serveReport(run, port);
  onTestFinished(() => server.close());
  return server;
}

/** The status has these words at both widths, where it fits and is accessible. */
async function expectStatus(page: Page, headline: string, ...texts: string[]) {
  await page.getByRole("status").getByText(headline, { exact: true }).waitFor();
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 800 });
    for (const text of texts) await shows(page, text, STATUS);
    const box = await page.locator(STATUS).boundingBox();
    expect(box.y + box.height).toBeLessThan(800);
    expect(await page.locator(STATUS).evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    await expectAccessible(page);
  }
}

test("a watcher sees a run play, pause, die and finish, and a screen reader hears only that", async (context) => {
  const gates = { calls: gate(), pause: gate(), finish: gate() };
  let isSpent = true;
  const { provider, study } = await simulatedStudy(
    {
      // Three seats make three calls at a time, and the second has no room for an answer.
      async reply({ number }) {
        if (number === 2) return { text: "", finish: "model_context_window_exceeded" };
        if (number <= 3) return undefined;
        if (number <= 6) return gates.calls.opened;
        if (!isSpent) return gates.finish.opened;
        await gates.pause.opened;
        return { status: 402, body: { error: { message: "<b>Out of credit.</b>" } } };
      },
    },
    PRICED,
  );
  const { start, path, folder } = workspace({ "my study.json": { ...study, trials: 1 } });
  const play = () => start(["run", "my study.json", "--out", "run.db", "--budget", "5"]);
  const first = play();
  await until(() => provider.counts.requests > 3);

  const page = await visit(context, (await serve(path("run.db"))).url);
  await expectStatus(page, "Playing", "0 of 1 trial", "3 calls", "of $5.00 spent", "held", "time left unknown");
  const missing = page.getByRole("link", { name: "1 missing answer" });
  expect(await missing.getAttribute("href")).toBe("#/study/main/transcripts?missing=1");
  await page.evaluate(`window.heard = [];
    const region = document.querySelector("${STATUS} [role=status]");
    new MutationObserver(() => heard.push(region.textContent))
      .observe(region, { childList: true, characterData: true, subtree: true });`);
  const loads: string[] = [];
  page.on("request", (request) => request.url().includes("data/study") && loads.push(request.url()));

  gates.calls.open();
  await shows(page, "6 calls", STATUS);
  const spent = await page.getByText("of $5.00 spent").innerText();
  expect(Number.parseFloat(spent.slice(1))).toBeCloseTo(billed(provider), 3);
  expect(loads).toEqual([]);

  gates.pause.open();
  expect((await first.ended).code).toBe(3);
  const paused = "Paused: the provider's credit or quota is spent";
  const command = "cheaptalk run 'my study.json' --out run.db --budget 5";
  await expectStatus(page, paused, "<b>Out of credit.</b>", "Add to it", command, folder, "1 missing answer");
  await shows(page, "made 6 calls");
  expect(await page.title()).toMatch(/^Paused · /);
  await follow(page, "See those in play.");
  await shows(page, paused, STATUS);

  isSpent = false;
  const second = play();
  await shows(page, "Playing", STATUS);
  second.child.kill("SIGKILL");
  await expectStatus(page, "Stopped: its process died", command, "6 calls");

  gates.finish.open();
  expect((await play().ended).code).toBe(0);
  await expectStatus(page, "Finished", "1 of 1 trial", "24 calls", "1 missing answer");
  expect(await page.locator(`${STATUS} code`).count()).toBe(0);
  expect(["-wal", "-shm", ".lock"].filter((ending) => existsSync(path(`run.db${ending}`)))).toEqual([]);
  // A command that is stopping or finishing may be caught in the act.
  const heard = (await page.evaluate<string[]>("heard")).filter((text) => text !== "Waiting to stop");
  expect(heard.slice(0, 3)).toEqual([paused, "Playing", "Stopped: its process died"]);
  expect([["Finished"], ["Playing", "Finished"]]).toContainEqual(heard.slice(3));
});

test("a fetch that failed is made again once view is back", async (context) => {
  const { file } = releasedRun();
  const server = await serveReport(file);
  const page = await visit(context, server.url);
  await shows(page, "Finished", STATUS);
  await page.locator("h1").waitFor();
  const { studies } = await (await fetch(`${server.url}data/index`)).json();
  // The browser logs each refused connection.
  page.removeAllListeners("console");
  await server.close();
  await page.evaluate(`location.hash = "#/trial/${studies[0].conditions[0]}/1"`);
  await shows(page, "does not answer");
  await expectStatus(page, "Not connected");

  await serve(file, Number(new URL(server.url).port));
  await page.getByText("does not answer").waitFor({ state: "detached" });
  await shows(page, "Announcement");
  await shows(page, "Finished", STATUS);
});

test("a saved report says that its run is unfinished, and has no status if it is finished", async (context) => {
  const [half, whole] = [releasedRun("half-finished/promises.db"), releasedRun()];
  for (const { file } of [half, whole]) await writeReport(file, `${file}.html`);
  const page = await visit(context, `file://${half.file}.html`);
  await follow(page, "Tables");
  await shows(page, /^Unfinished\. When this report was saved, the run had played 1 of \d+ trials/, STATUS);
  await expectAccessible(page);
  page.removeAllListeners("request");
  await page.goto(`file://${whole.file}.html`);
  await page.locator("h1").waitFor();
  expect(await page.locator(STATUS).count()).toBe(0);
});
