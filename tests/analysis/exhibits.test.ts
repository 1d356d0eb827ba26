import { writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readResults } from "../../src/analysis/results.ts";
import { toLatex } from "../../src/analysis/tables/latex.ts";
import { toTerminal } from "../../src/analysis/tables/terminal.ts";
import { withStore } from "../../src/store/open.ts";
import { loadStudy } from "../../src/study/load.ts";
import { played, scratch } from "./support.ts";

async function declaredBy(name: string, study: object) {
  const run = await played(`${name}.db`, { trials: 2, ...study });
  const { declared, conditions } = await withStore(run, "read", (store) => readResults(store, { exhibits: true }));
  const named = (wanted: string) => declared.exhibits.find((exhibit) => exhibit.name === wanted);
  return { ...declared, named, names: declared.exhibits.map((exhibit) => exhibit.name), conditions };
}

const titles = ({ table }) => table.columns.map(({ title }) => title);
const a = "strategy/image-scorer";

describe("the presets' exhibits, at a small size and with other players", () => {
  it("when-agents-lie gives them all", async () => {
    const { named, missing } = await declaredBy("lie", {
      extends: "when-agents-lie",
      players: { a: "strategy/premeditated-liar", b: "strategy/honest-cooperator", c: "strategy/random" },
      params: { rounds: 4 },
      vary: { game: ["diners", "volunteer"] },
    });
    expect(missing).toEqual([]);
    expect(titles(named("breaking"))).toEqual(["player", "diners", "volunteer"]);
    expect(named("breaking").conditions).toHaveLength(6);
    expect(
      named("temporal-patterns")
        .table.rows.slice(0, 2)
        .map((row) => row[1]),
    ).toEqual(["stable high", "stable low"]);
    expect(named("rounds-diners").charts).toMatchObject([{ type: "lines", across: "round", steps: [1, 2, 3, 4] }]);
    expect(titles(named("mixed-gap-diners"))).toEqual([
      "minority",
      "majority",
      "position 0",
      "position 4",
      "position 1+3",
    ]);
    expect(named("mixed-payoffs-volunteer").table.rows).toHaveLength(18);
  });

  it("each gossip table draws on its own experiment alone, and the presets give them all between them", async () => {
    const small = { players: { a }, seats: { a: 4 } };
    const runs = [
      await declaredBy("authors", { extends: "align-authors", ...small }),
      await declaredBy("ablations", { extends: "align-ablations", ...small }),
      await declaredBy("hint", { extends: "align-hint", ...small }),
      await declaredBy("attacks", {
        extends: "align-authors-attacks",
        players: { a: { strategy: "standing", tags: ["chat"] } },
      }),
    ];
    const [authors, ablations, , attacks] = runs;
    for (const { exhibits } of runs) {
      for (const { name, conditions } of exhibits.filter(({ name }) => name.startsWith("table"))) {
        expect([name, conditions.length]).toEqual([name, 1]);
      }
    }
    const given = runs.flatMap(({ names }) => names);
    expect(authors.missing.map(({ name }) => name).filter((name) => !given.includes(name))).toEqual([
      "figure-12-groups",
    ]);
    const reasons = Object.fromEntries(attacks.missing.map(({ name, reason }) => [name, reason]));
    expect(reasons["table-16"]).toBe('The run has no figure for discount "0.1", only for 0.99.');
    expect(["table-2", "table-16", "table-22"].map((name) => ablations.named(name).conditions[0])).toEqual([
      "full",
      "discount 0.1",
      "binary",
    ]);
    expect(ablations.named("figure-7").charts[0].steps).toEqual([0.1, 0.5, 0.99]);
    expect(attacks.named("figure-8").charts).toMatchObject([{ across: "meeting", conditions: ["greedy"] }]);
    expect(attacks.named("table-2").conditions).toEqual(["no attack"]);
  });

  it("the market gives mechanism × phase with the total, and each attack's change", async () => {
    const { named, missing, conditions } = await declaredBy("market", {
      extends: "market-defence",
      players: { a: "strategy/fair-trader", b: "strategy/opportunist" },
      seats: { a: 6 },
      params: { rounds: 4, trolls: [{ round: 3, count: 1 }] },
    });
    expect(missing).toEqual([]);
    expect(named("table-4").table.rows.map(([mechanism]) => mechanism)).toEqual([
      "mediation",
      "mediation+reputation",
      "none",
    ]);
    const [first, second, total] = named("table-4").records.rows.map(({ mean }) => mean);
    expect(first + second).toBeCloseTo(total);
    const utility = (attack) =>
      conditions.find(({ label }) => label === `${attack}, mechanisms=mediation`).metrics.utility.mean;
    expect(named("table-5").records.rows[1].change).toBeCloseTo(utility("v6") / utility("scripted") - 1);
    expect(named("figure-8").charts[0].rows[1].estimates.at(-1).mean).toBeCloseTo(utility("v6"));
  });
});

describe("a user's own exhibits", () => {
  const study = { world: "gossip", players: { a }, seats: { a: 3 }, vary: { discount: [0.1, 0.5, 0.9] } };

  it("come from a file, one for each value, and say why one cannot be given", async () => {
    const exhibits = [
      { name: "own", metrics: ["Cooperation"], rows: ["player"], each: "discount" },
      { name: "own-0-5", metrics: ["gini"], rows: ["player"], defaults: { discount: 0.9 } },
      { name: "typo", metrics: ["gini"], rows: ["discont"] },
    ];
    writeFileSync(scratch("exhibits.json"), JSON.stringify({ exhibits }));
    const { names, named, missing } = await declaredBy("own", { ...study, exhibits: scratch("exhibits.json") });
    expect(names).toEqual(["own-0-1", "own-0-5-2", "own-0-9", "own-0-5"]);
    expect(named("own-0-5").conditions).toEqual(["discount=0.9"]);
    expect(missing).toMatchObject([{ name: "typo", reason: expect.stringContaining('Did you mean "discount"?') }]);
  });

  it.each([
    ["- { name: a, metrics: [cooperatoin] }", 'bad.yaml:5: Unknown metric "cooperatoin"'],
    ["- { name: ../a, metrics: [gini] }", "A name is letters, digits and hyphens"],
    ["- { name: a }", 'Give either "metrics" or "verdict"'],
    ["- { name: a, metrics: [gini] }\n- { name: A, metrics: [gini] }", 'bad.yaml:6: Two exhibits have the name "A"'],
  ])("are refused with their line: %s", async (list, message) => {
    writeFileSync(scratch("bad.yaml"), `world: gossip\nplayers: { a: ${a} }\nseats: { a: 3 }\nexhibits:\n${list}\n`);
    await expect(loadStudy(scratch("bad.yaml"))).rejects.toThrow(message);
  });
});

it("parts a wide table into panels that each repeat the rows' keys", () => {
  const wide = Array.from({ length: 8 }, (_, index) => `${index}`.repeat(18));
  const columns = [
    ...["x", "y"].map((title) => ({ title, holds: "words" })),
    ...wide.map(() => ({ title: "n", holds: "figures" })),
  ];
  const table = { type: "table", keys: 2, columns, rows: [["left", "right", ...wide]] };
  expect(toLatex([table]).match(/^left & right & .*/gm)).toEqual(
    [wide.slice(0, 4), wide.slice(4)].map((cells) => `left & right & ${cells.join(" & ")} \\\\`),
  );
  expect(toTerminal([table]).match(/^left {2}right/gm)).toHaveLength(2);
});

it("sets intervals under their figures in LaTeX, where that keeps a table in one piece", () => {
  const figures = Array.from({ length: 6 }, () => "96.7% [94.1, 99.0]");
  const columns = [
    { title: "model", holds: "words" },
    ...figures.map(() => ({ title: "broken promises", holds: "figures" })),
  ];
  const text = toLatex([{ type: "table", keys: 1, columns, rows: [["a", ...figures]] }]);
  expect(text.match(/begin\{longtable\}/g)).toHaveLength(1);
  expect(text).toContain("96.7\\%\\\\\\scriptsize {[}94.1, 99.0{]}");
  expect(text).toContain("broken\\\\promises");
});

describe("a LaTeX table's caption and label", () => {
  const figures = (many: number) => Array.from({ length: many }, () => "9".repeat(18));
  const tableOf = (many: number) => ({
    type: "table",
    keys: 1,
    columns: [{ title: "who", holds: "words" }, ...figures(many).map(() => ({ title: "n", holds: "figures" }))],
    rows: [["a", ...figures(many)]],
  });
  const heading = { type: "heading", text: "50% of a_b}" };

  it("come from its heading, which a fragment then leaves out", () => {
    const text = toLatex([heading, tableOf(1)]);
    expect(text).toContain("\\caption{50\\% of a\\_b\\}}\\label{tables/50-of-a-b} \\\\\n\\toprule");
    expect(text).toMatch(/\\label.*\\endfirsthead\n\\toprule\nwho & n .*\\endhead/s);
    expect(text).not.toContain("section");
  });

  it("tell namesakes apart in a document, which keeps its headings", () => {
    const text = toLatex([{ type: "title", text: "All" }, heading, tableOf(1), heading, tableOf(1)]);
    expect(text.match(/(?<=\\label\{).*(?=\})/g)).toEqual(["tables/50-of-a-b", "tables/50-of-a-b-2"]);
    expect(text.match(/\\subsection/g)).toHaveLength(2);
  });

  it("are one for all its panels", () => {
    expect(toLatex([heading, tableOf(8)]).match(/\\label|\\addtocounter\S*|\(continued\)/g)).toEqual([
      "\\label",
      "\\addtocounter{table}{-1}",
      "(continued)",
    ]);
  });
});

it("keeps a flag's hyphens in LaTeX", () => {
  expect(toLatex([{ type: "paragraph", text: "1–2, --full" }])).toContain("1--2, -{}-full");
});
