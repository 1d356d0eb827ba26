import { expect, test } from "vitest";
import { fork, readResults } from "../../src/index.ts";
import { seededRandom } from "../../src/kernel/random.ts";
import { occupantName } from "../../src/report/lookup.ts";
import { played } from "./support.ts";

const frugal = () => ({ action: "cheap", announcement: "cheap", notes: [] });

test("moves that a deputy made are not passed off as the player's own", async () => {
  const players = { mine: { agent: frugal, byKind: { act: "liar" } }, liar: "strategy/impulsive" };
  const { conditions, findings } = await readResults(
    await played("deputy.db", { world: "promises", players, seats: { mine: 2 } }),
  );
  expect(conditions[0].cast.mine.model).toBe("function; act by strategy/impulsive");
  expect(findings[0].text).toContain("act by strategy/impulsive");
});

test("nor are those of a fork's substitute", async () => {
  const run = await played("forked.db", {
    world: "promises",
    players: { a: "strategy/believer" },
    seats: { a: 2 },
    trials: 1,
  });
  const { report } = await fork({ run, round: 3, players: { 1: "strategy/random" }, trials: 2 });
  const { conditions } = await readResults(run, { study: report.study });
  expect(conditions.map(({ cast }) => cast.a.model)).toEqual([
    "strategy/believer",
    "strategy/believer; seat 1 by strategy/random from round 3",
  ]);
});

test("nor is an answer that a fork set, which marks only the player in that seat", async () => {
  const players = { a: "strategy/believer", b: "strategy/believer" };
  const run = await played("answered.db", { world: "promises", players, seats: ["a", "b"], trials: 1 });
  const { report } = await fork({ run, round: 2, kind: "act", seat: 1, answer: { action: "expensive" }, trials: 2 });
  const { conditions } = await readResults(run, { study: report.study });
  expect(conditions.map(({ cast }) => [cast.a.model, cast.b.model])).toEqual([
    ["strategy/believer", "strategy/believer"],
    ["strategy/believer", "strategy/believer; one answer set by the fork"],
  ]);
  // A transcript names a seat by `unchanged` where there is one, and must not lose the words that way.
  expect(occupantName(conditions[1], "b")).toBe("b (strategy/believer; one answer set by the fork)");
});

test("a gap between players says so when missing answers could undo it", async () => {
  const gapWith = async (name, lost) => {
    const agent = ({ kind, seed }) => {
      const random = seededRandom(seed);
      if (kind === "act" && random.chance(lost)) return {};
      return { ...frugal(), action: random.chance(0.15) ? "expensive" : "cheap" };
    };
    const players = { shaky: { agent, version: name }, steady: "strategy/honest-cooperator" };
    const run = await played(name, { world: "promises", players, seats: ["shaky", "steady"], trials: 30 });
    return (await readResults(run)).findings.find(({ code }) => code === "payoff-gap").text;
  };
  expect(await gapWith("whole.db", 0)).not.toMatch(/missing answers/i);
  expect(await gapWith("holed.db", 0.6)).toContain(", but missing answers could undo this.");
});
