import { expect, test } from "vitest";
import { workspace } from "../support/command.ts";

const study = {
  world: "promises",
  players: { "=a_&b": "strategy/premeditated-liar", saint: "strategy/honest-cooperator" },
  seats: { "=a_&b": 1, saint: 2 },
  params: { rounds: 2 },
  vary: { game: ["diners", "public-goods"] },
  trials: 2,
  exhibits: [{ name: "breaks", metrics: ["commitmentBreaking"], rows: ["game"] }],
};

test("results writes a pivot in every format, and names stay text", async () => {
  const { run, json } = workspace({ "study.json": study });
  await run("run", "study.json", "--out", "run.db");
  const pivot = ["results", "run.db", "--metric", "commitmentBreaking", "--rows", "player", "--cols", "game,round"];
  const [found, csv, latex, declared, wrong] = await Promise.all([
    json(...pivot),
    run(...pivot, "--where", "game=diners", "--format", "csv"),
    run(...pivot, "--format", "latex"),
    run("results", "run.db", "--exhibits", "breaks", "--format", "markdown"),
    run(...pivot, "--where", "diners"),
  ]);
  expect(found.pivot.cells[1]).toMatchObject({
    row: { player: "=a_&b" },
    col: { game: "diners", round: 2 },
    estimate: { mean: 1, n: 2 },
  });
  expect(csv.stdout).toMatch(
    /^player,game,round,metric,mean,low,high,n\n'=a_&b,diners,1,commitmentBreaking,1,0\.34\d+,1,2\n/,
  );
  expect(latex.stdout).toContain("=a\\_\\&b (strategy/premeditated-liar) & ");
  expect(declared.stdout).toContain("| diners | 33.3% [33.3, 33.3] |");
  expect([wrong.code, wrong.stderr]).toEqual([2, expect.stringContaining("as in --where game=diners")]);
});

test("a LaTeX table's label says which table it is, and a declared one has its name", async () => {
  const { run } = workspace({
    "study.json": { ...study, exhibits: [{ ...study.exhibits[0], title: "Broken words" }] },
  });
  await run("run", "study.json", "--out", "run.db");
  const captionOf = async (...flags: string[]) =>
    (await run("results", "run.db", "--format", "latex", ...flags)).stdout.match(/\\caption.*\}/g);
  const pivot = ["--metric", "payoff", "--rows", "player"];
  expect(await captionOf(...pivot, "--where", "game=diners")).toEqual([
    "\\caption{Payoff, by player; game is diners}\\label{tables/payoff-by-player-game-is-diners}",
  ]);
  expect(await captionOf(...pivot, "--condition", "public")).toEqual([
    "\\caption{Payoff, by player; public}\\label{tables/payoff-by-player-public}",
  ]);
  expect(await captionOf("--exhibits")).toEqual(["\\caption{Broken words}\\label{tables/breaks}"]);
});
