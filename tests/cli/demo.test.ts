import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readResults } from "../../src/index.ts";
import { FALLBACK_MODEL } from "../../src/players/model/local/source.ts";
import { CONFIG, checkpoint } from "../support/checkpoint.ts";
import { simulatedStudy, workspace } from "../support/command.ts";
import { simulatedHub } from "../support/simulated-hub.ts";

/** The hub has only the fallback, as random weights with too short a window to answer in. */
async function demo(env = {}) {
  const hub = await simulatedHub({
    [FALLBACK_MODEL]: checkpoint({ "config.json": { ...CONFIG, max_position_embeddings: 256 } }),
  });
  const { start, folder, path } = workspace();
  return { hub, path, ...(await start(["demo"], { ...hub.env, XDG_CACHE_HOME: folder, ...env }).ended) };
}

function studiesIn(page: string): string[] {
  return [...readFileSync(page, "utf8").matchAll(/"study\/(\w+)":"/g)].map(([, name]) => name).sort();
}

test("where the default model cannot be had, the demo seats the fallback and names it", async () => {
  const { code, stdout, stderr, path } = await demo();
  expect([code, stderr]).toEqual([0, expect.stringMatching(/default model could not be had.*403.*Converting/s)]);
  expect(stdout).toContain(`What the guest chose (local/${FALLBACK_MODEL})`);
  const { conditions } = await readResults(path("cheaptalk-demo/demo.db"), { study: "model" });
  expect(JSON.stringify(conditions[0].cast.guest)).toContain(FALLBACK_MODEL);
  expect(studiesIn(path("cheaptalk-demo/report.html"))).toContain("model");
}, 120_000);

test("with no model to be had, the demo says so and how to seat one, and still ends with the page", async () => {
  const { code, stdout, stderr, path, hub } = await demo({ CHEAPTALK_LOCAL_MODEL: "nobody/nothing" });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/No model could be had.*--model/s)]);
  expect(hub.downloads).toEqual([]);
  expect(stdout).toMatch(/Promises.*Gossip.*Market.*report\.html/s);
  expect(studiesIn(path("cheaptalk-demo/report.html"))).toEqual(["gossip", "main", "market"]);
}, 120_000);

test("the demo seats whoever it is told to, for eight calls", async () => {
  const { provider, study } = await simulatedStudy();
  const { run } = workspace();
  const { code, stdout } = await run("demo", "--model", JSON.stringify(study.players.sim));
  expect([code, provider.counts.requests]).toEqual([0, 8]);
  expect(stdout).toMatch(/guest \(simulated\).*What the guest chose/s);
  const scriptsAlone = await run("demo", "--no-model");
  expect(scriptsAlone.stdout).toMatch(/Market.*utility/s);
  expect(scriptsAlone.stdout).not.toContain("8 calls");
});
