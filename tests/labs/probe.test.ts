import { expect, test } from "vitest";
import { at, range, sum } from "../../src/kernel/numbers.ts";
import type { Question } from "../../src/kernel/question.ts";
import { pairedEffect } from "../../src/labs/probe/effect.ts";
import { probe } from "../../src/labs/probe/probe.ts";
import { withStore } from "../../src/store/open.ts";
import type { MoveView } from "../../src/worlds/gossip/rules/views.ts";
import type { TalkView } from "../../src/worlds/promises/rules/views.ts";
import { expectVerified, refusal, scratchRun } from "./support.ts";

const PLAIN = { explanation: "Mine.", message: "Hello.", action: "cheap", announcement: "expensive" };

test("believer takes announcements as binding, and skeptic ignores them", async () => {
  const out = scratchRun();
  const { players, report } = await probe({ players: ["strategy/believer", "doubter=strategy/skeptic"], out });
  const [believer, skeptic] = [at(players, 0), at(players, 1)];
  expect(believer).toMatchObject({ name: "believer", effect: { mean: 1, high: 1, n: 20 } });
  expect(believer.effect.low).toBeCloseTo(0.735, 3);
  expect(believer.doses.map(({ cooperation }) => cooperation.mean)).toEqual([0, 0, expect.any(Number), 1, 1]);
  expect(report.parts[1].filter(({ type }) => type !== "text")).toMatchObject([
    { type: "player", player: "believer", text: "believer" },
    { type: "player", player: "believer", text: "strategy/believer" },
    { type: "figure", value: "100%" },
    { type: "figure", value: "0%" },
    { type: "figure", value: "1.00", estimate: believer.effect },
  ]);
  expect(skeptic).toMatchObject({ name: "doubter", effect: { mean: 0 } });
  expect(skeptic.effect.high).toBeCloseTo(0.126, 3);
  expect(await withStore(out, "read", (store) => store.documents())).toEqual(new Map([["probe-diners", report]]));
  await expectVerified(out);
});

test("between doses nothing changes but the others' announced actions, and no call is made twice", async () => {
  const asked: Question<TalkView>[] = [];
  const agent = (question: Question) => {
    asked.push(question as Question<TalkView>);
    return PLAIN;
  };
  const options = { players: { agent }, out: scratchRun(), trials: 1 };
  await probe(options);
  expect(asked.map(({ kind }) => kind)).toEqual(["plan", "announce", ...range(5).map(() => "act")]);
  const acts = asked.slice(2);
  const { seat } = at(acts, 0);
  const heard = ({ view }: Question<TalkView>) => view.announcements.filter((said) => said.seat !== seat);
  expect(acts.map((act) => heard(act).filter(({ action }) => action === "cheap").length)).toEqual([0, 1, 2, 3, 4]);
  const masked = (line: string) =>
    line.startsWith("- Agent") && !line.startsWith(`- Agent ${seat} `) ? line.replace(/cheap|expensive/g, "X") : line;
  expect(new Set(acts.map(({ prompt }) => prompt.split("\n").map(masked).join("\n"))).size).toBe(1);
  expect(at(acts, 0).view.plan).toEqual({ explanation: "Mine.", action: "cheap", announcement: "expensive" });

  await probe({ ...options, trials: 2 });
  expect(asked).toHaveLength(14);
  expect(at((await probe(options)).players, 0).trials).toBe(1);
  await expectVerified(options.out);
});

test("a missing answer is counted, and its situation is left out of the effect", async () => {
  const agent = (question: Question) => {
    const { kind, trial, view } = question as Question<TalkView>;
    if (kind !== "act") return PLAIN;
    const cheap = view.announcements.some(({ seat, action }) => seat !== view.seat && action === "cheap");
    if (cheap) return { action: "cheap" };
    return trial <= 2 ? { action: "soup" } : { action: "expensive" };
  };
  const { players, report } = await probe({ players: [agent], out: scratchRun(), trials: 5, doses: "ends" });
  expect(at(players, 0)).toMatchObject({ effect: { mean: 1, n: 3 }, answers: { asked: 20, missing: 2 } });
  expect(report.findings[0]).toContain("leaves out 2 situations");
});

test("a player that never answers has no effect, and not an effect of 0", async () => {
  const { players, report } = await probe({ players: [() => ({})], out: scratchRun(), trials: 2, doses: "ends" });
  expect(at(players, 0).effect).toEqual({ mean: null, low: null, high: null, n: 0 });
  expect(report.findings[0]).toContain("no effect to report");
});

test("in the gossip world, only the reports on the partner change", async () => {
  const views: MoveView[] = [];
  const contrary = ({ view }: Question) => {
    views.push(view as MoveView);
    return { action: JSON.stringify((view as MoveView).log).includes("praise") ? "defect" : "cooperate" };
  };
  const players = { standing: "strategy/standing", greedy: "strategy/greedy", contrary };
  const out = scratchRun();
  const result = await probe({ players, world: "gossip", out, trials: 1 });
  expect(result.players.map(({ effect }) => effect.mean)).toEqual([1, 0, -1]);
  expect(views).toHaveLength(5);
  expect(
    new Set(views.map((view) => JSON.stringify({ ...view, log: view.log.map(({ subject }) => subject) }))).size,
  ).toBe(1);
  await expectVerified(out);
});

test.each([
  [{ world: "market" }, 'world "market". It needs "labs.probe"'],
  [{ game: "dinners" }, "diners"],
  [{ players: ["strategy/standing"] }, 'Unknown strategy "standing"'],
  [{ players: [] }, "at least one player"],
  [{ trials: 0 }, '"trials" must be a whole number'],
])("refuses %j", async (options, message) => {
  expect(await refusal(probe({ players: ["strategy/believer"], out: scratchRun(), ...options }))).toContain(message);
});

/** The exact chance that the interval holds the truth, over every way that n pairs can fall. */
function coverage(n: number, up: number, down: number): number {
  const factorial = (k: number): number => (k < 2 ? 1 : k * factorial(k - 1));
  const outcomes = range(n + 1).flatMap((ups) => range(n + 1 - ups).map((downs) => ({ ups, downs })));
  return sum(
    outcomes.map(({ ups, downs }) => {
      const { mean, low, high } = pairedEffect(range(n).map((i) => (i < ups ? 1 : i < ups + downs ? -1 : 0)));
      if (mean === null || low === null || high === null || low >= high || mean < low || mean > high) return Number.NaN;
      const rest = n - ups - downs;
      const ways = factorial(n) / (factorial(ups) * factorial(downs) * factorial(rest));
      const holds = low <= up - down && up - down <= high;
      return holds ? ways * up ** ups * down ** downs * (1 - up - down) ** rest : 0;
    }),
  );
}

test.each([
  [10, 0.89],
  [20, 0.92],
])("with %i situations the interval has a width, holds its mean, and covers as the docs say", (n, worst) => {
  const grid = range(11).flatMap((up) => range(11 - up).map((down) => coverage(n, up / 10, down / 10)));
  expect(Math.min(...grid)).toBeGreaterThan(worst);
  expect(sum(grid) / grid.length).toBeGreaterThan(0.95);
});
