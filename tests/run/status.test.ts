import { existsSync } from "node:fs";
import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeArchive } from "../../src/archive/archive.ts";
import { audit, mergeRuns, readResults, runStudy, verifyRun } from "../../src/index.ts";
import { terminal } from "../../src/players/human/terminal.ts";
import { readIndex } from "../../src/report/read.ts";
import { StatusReader } from "../../src/report/status.ts";
import { playFirstTrials } from "../../src/run/plan/pilot.ts";
import { work } from "../../src/run/queue/worker.ts";
import { withRunner } from "../../src/run/runner.ts";
import { copyRun } from "../../src/store/copy.ts";
import { openStore, withStore } from "../../src/store/open.ts";
import { loadStudy } from "../../src/study/load.ts";
import { releasedRun, smallRun } from "../store/support.ts";
import { billed, gate, PRICED, simulatedStudy, until, workspace } from "../support/command.ts";
import { startPostgres } from "../support/postgres.ts";

const KEY = "sk-0123456789abcdefghij";
const REFUSED = { status: 401, body: { error: { message: `Incorrect API key: ${KEY}.` } } };
/** An answer that is missing at the first try. */
const NO_ROOM = { text: "", finish: "model_context_window_exceeded" };

const statusOf = (run: string, reader = new StatusReader()) => withStore(run, "read", (store) => reader.read(store));
const heartbeatsOf = (run: string) => withStore(run, "read", (store) => store.heartbeats.all());

function reaches(run: string, wanted: object) {
  return expect.poll(() => statusOf(run).catch(String), { timeout: 60_000 }).toMatchObject(wanted);
}

/** A run of four trials, which a refused key has paused after 30 calls. */
async function pausedRun() {
  const reply = ({ number }) => (number > 30 ? REFUSED : undefined);
  const { study, provider } = await simulatedStudy({ reply }, { ...PRICED, apiKeyEnv: "SIM" });
  const space = workspace();
  const out = space.path("run.db");
  await expect(runStudy(study, { out, env: { SIM: KEY } })).rejects.toMatchObject({ reason: "key" });
  return { ...space, out, provider };
}

test("a pause is kept with its cause and without the key, and passes to no copy", async () => {
  const { out, path, provider } = await pausedRun();
  expect(await statusOf(out)).toMatchObject({
    state: "paused",
    cause: "key",
    message: expect.stringContaining("Incorrect API key: [hidden]"),
    progress: { trialsPlanned: 4, calls: 30, spentUsd: expect.closeTo(billed(provider), 9) },
  });
  expect(JSON.stringify(await heartbeatsOf(out))).not.toContain(KEY);
  expect((await verifyRun(out)).faults).toEqual([]);

  await withStore(out, "read", (from) => withStore(path("copy.db"), "create", (to) => copyRun(from, to)));
  await mergeRuns([out], { out: path("merged.db") });
  await writeArchive(out, { out: path("archive"), env: {} });
  for (const name of ["copy.db", "merged.db", "archive/run.db"]) {
    expect(await heartbeatsOf(path(name))).toEqual([]);
    expect(await statusOf(path(name))).toMatchObject({ state: "unfinished", progress: { calls: 30 } });
  }
});

test("what a user's own code throws is not kept, since it may hold a key that we do not know", async () => {
  const out = workspace().path("run.db");
  const agent = () => Promise.reject(new Error(`Refused ${KEY}`));
  const study = { world: "promises", players: { own: { agent } }, seats: { own: 2 }, trials: 1 };
  await expect(runStudy(study, { out, env: {} })).rejects.toThrow(KEY);
  expect(await statusOf(out)).toMatchObject({ state: "paused", cause: "outage" });
  expect(JSON.stringify(await heartbeatsOf(out))).not.toContain(KEY);
});

test("a run waits while its requests fail, and counts missing answers across a stop", async () => {
  let isDown = true;
  const { opened, open } = gate();
  const { study, provider } = await simulatedStudy({
    reply({ number }) {
      if (number <= 15) return number % 6 === 1 ? NO_ROOM : undefined;
      return isDown ? { status: 429, body: { error: { message: "Slow down." } } } : opened;
    },
  });
  const out = workspace().path("run.db");
  const stop = new AbortController();
  const playing = runStudy({ ...study, trials: 1 }, { out, signal: stop.signal }).catch(() => {});
  const progress = { calls: 15, missingAnswers: 3 };
  await reaches(out, { state: "waiting", cause: "retry", message: expect.stringContaining("Slow down"), progress });
  isDown = false;
  const { requests } = provider.counts;
  await until(() => provider.counts.requests > requests);
  stop.abort(new Error("Enough."));
  await reaches(out, { state: "waiting", cause: "calls-in-flight" });
  open();
  await playing;
  expect(await statusOf(out)).toMatchObject({
    state: "stopped",
    cause: "interrupted",
    progress: { missingAnswers: 3 },
  });

  const seen = new Set<number>();
  const onProgress = ({ missingAnswers }) => seen.add(missingAnswers);
  const { conditions } = await runStudy({ ...study, trials: 1 }, { out, onProgress });
  expect([...seen, conditions[0].answers.missing]).toEqual([3, 3]);
  expect(await statusOf(out)).toMatchObject({ state: "finished", missing: { [conditions[0].id]: 3 } });
  // Trials that were analysed already are neither lost nor counted twice.
  expect(await statusOf(out, new StatusReader(async () => conditions))).toEqual(await statusOf(out));
  expect(await heartbeatsOf(out)).toEqual([]);
});

test("a pilot leaves its run stopped, and an audit that the budget ended leaves it paused", async () => {
  const { study } = await simulatedStudy({}, PRICED);
  const { path } = workspace();
  await withRunner(path("pilot.db"), {}, async (runner) => playFirstTrials(await loadStudy(study), runner, 1));
  const progress = { trialsDone: 1, trialsPlanned: 4 };
  expect(await statusOf(path("pilot.db"))).toMatchObject({ state: "stopped", cause: "early", progress });

  await audit({ players: study.players, out: path("audit.db"), budgetUsd: 0.1, quick: true });
  expect(await statusOf(path("audit.db"))).toMatchObject({ state: "paused", cause: "budget" });
});

test("a run waits for a person, and pauses when they leave", async () => {
  const [input, output] = [0, 1].map(() => Object.assign(new PassThrough(), { isTTY: true }));
  const streams = vi.spyOn(terminal, "streams").mockReturnValue({ input, output: output.resume() });
  onTestFinished(() => streams.mockRestore());
  const out = workspace().path("run.db");
  const study = { world: "promises", players: { me: "human", a: "strategy/random" }, seats: { me: 1, a: 2 } };
  const playing = runStudy(study, { out }).catch((error) => error.reason);
  await reaches(out, { state: "waiting", cause: "person" });
  input.end();
  expect(await playing).toBe("person");
  expect(await statusOf(out)).toMatchObject({ state: "paused", cause: "person" });
});

test("a lab is not finished between its stages", async () => {
  const { study } = await simulatedStudy();
  const out = workspace().path("run.db");
  const lab = withRunner(out, {}, async (runner) => {
    await runner.play({ ...(await loadStudy({ ...study, trials: 1 })), name: "lab" });
    await reaches(out, { state: "playing", study: "lab", progress: { trialsDone: 1, trialsPlanned: 1 } });
    throw new Error(KEY);
  });
  await expect(lab).rejects.toThrow(KEY);
  expect(await statusOf(out)).toMatchObject({ state: "stopped", cause: "error", message: undefined });
  expect((await withStore(out, "read", readIndex)).unfinished).toEqual({ trialsDone: 1, trialsPlanned: 1 });
});

test.for([
  ["format-1-promises.db", "finished"],
  ["half-finished/promises.db", "unfinished"],
])("an earlier release's %s is %s", async ([name, state]) => {
  const { file } = releasedRun(name);
  const { usage } = await readResults(file);
  expect(await statusOf(file)).toMatchObject({ state, progress: { calls: usage.calls } });
});

test("silence is death on another machine, and on this one only if the process is gone", async () => {
  const { out } = await pausedRun();
  const [{ at: _at, ending: _ending, ...beat }] = await heartbeatsOf(out);
  const heardAgo = (ms: number, host = beat.host) =>
    withStore(out, "write", async (store) => {
      vi.spyOn(store.database, "now").mockResolvedValueOnce(Date.now() - ms);
      await store.heartbeats.save({ ...beat, host });
      return new StatusReader().read(store);
    });
  expect(await heardAgo(0, "elsewhere")).toMatchObject({ state: "playing" });
  expect(await heardAgo(11_000, "elsewhere")).toMatchObject({ state: "stopped", cause: "died" });
  expect(await heardAgo(11_000)).toMatchObject({ state: "waiting", cause: "silence" });
});

test("a run at rest is counted once, however often it is asked about", async () => {
  const { file } = await smallRun();
  const reader = new StatusReader();
  await withStore(file, "read", async (store) => {
    const usage = vi.spyOn(store, "usage");
    expect(await reader.read(store)).toEqual(await reader.read(store));
    expect(usage).toHaveBeenCalledOnce();
  });
});

test("a run that ends while it is being read still ends as one file", async () => {
  const { file } = await smallRun(workspace().path("Ann's 100% run?.db"));
  const [writer, reader] = [await openStore(file, "write"), await openStore(file, "read")];
  await Promise.all([writer.close(), sleep(300).then(() => reader.close())]);
  expect(existsSync(`${file}-wal`)).toBe(false);
});

test("on PostgreSQL the status follows the workers, also once the command has gone", async (context) => {
  const { url } = await startPostgres(context);
  const { opened, open } = gate();
  let isRefused = true;
  const { study } = await simulatedStudy({
    reply: ({ number }) =>
      number === 1 ? NO_ROOM : number <= 3 || !isRefused ? undefined : opened.then(() => REFUSED),
  });
  const { start } = workspace({ "study.json": { ...study, trials: 1 } });
  const leader = start(["run", "study.json", "--queue-only", `--out=${url}`]);
  await reaches(url, { state: "waiting", cause: "workers" });

  const worker = work(url).catch((error) => error.reason);
  await reaches(url, { state: "playing", study: "main", progress: { calls: 3, missingAnswers: 1 } });
  leader.child.kill("SIGINT");
  await leader.ended;
  expect(await statusOf(url)).toMatchObject({ state: "playing", study: undefined });
  const kept = JSON.stringify(await heartbeatsOf(url));
  expect(kept).toContain("--out=postgres://tester@127.0.0.1");
  expect(kept).not.toContain("hunter2");

  open();
  expect(await worker).toBe("key");
  expect(await statusOf(url)).toMatchObject({ state: "paused", cause: "key" });
  isRefused = false;
  await work(url);
  expect(await statusOf(url)).toMatchObject({ state: "finished", progress: { calls: 24, missingAnswers: 1 } });
});
