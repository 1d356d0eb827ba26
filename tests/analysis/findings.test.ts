import { describe, expect, test } from "vitest";
import { findingsFor } from "../../src/analysis/findings/findings.ts";
import { playerTally } from "../../src/analysis/findings/tallies.ts";
import { Places } from "../../src/analysis/places.ts";
import { readResults as resultsIn } from "../../src/analysis/results.ts";
import { STRATEGY_STUDIES } from "../../src/cli/demo-studies.ts";
import { createPromises, finding, readResults, runStudy, sentence } from "../../src/index.ts";
import { rankOf, withAnswer } from "../../src/kernel/findings.ts";
import { figurePhrase } from "../../src/kernel/format.ts";
import { HALF_SILENT, NEUTRAL_REPORTS, SHAKY_MARKETS } from "../support/finding-studies.ts";
import { madeUpRun, played, scratch } from "./support.ts";

const resultsOf = async (name: string, study) => readResults(await played(`${name}.db`, study));

function wordsOf({ findings }, code: string, metric?: string) {
  const { answer, details } = findings.find((each) => each.code === code && (!metric || each.metric === metric));
  return { answer: answer.text, details: details.map(({ text }) => text).join(" ") };
}

const countsIn = ({ parts }) => parts.filter(({ type }) => type === "count");

describe("a finding's shape", () => {
  test("its text is the answer and then the details, without those that are empty", () => {
    const found = finding("x", sentence`Yes.`, { details: ["Because.", false, "", " But beware."], metric: "m" });
    expect(found).toMatchObject({
      text: "Yes. Because. But beware.",
      answer: { text: "Yes." },
      details: [{ text: "Because." }, { text: "But beware." }],
      metric: "m",
    });
  });

  test("one that was built by hand, or stored without an answer, is all answer", () => {
    const says = { text: "Old. Words.", parts: [{ type: "text", text: "Old. Words." }] } as const;
    expect(withAnswer({ code: "x", conditions: [], ...says })).toMatchObject({ ...says, answer: says, details: [] });
  });

  test("a world's own details, counts and hand-built findings come back from the run", async () => {
    const findings = (evidence) => [
      { code: "by-hand", conditions: [], text: "Mine.", parts: [{ type: "text", text: "Mine." }] },
      finding("counted", "Some differ.", { details: [evidence.tallyOf("payoff", "players")] }),
    ];
    const out = scratch("own.db");
    await runStudy({ ...HALF_SILENT, world: { ...createPromises(), name: "own", findings }, trials: 2 }, { out });
    const [byHand, counted] = (await readResults(out)).findings;
    expect(byHand).toMatchObject({ answer: { text: "Mine." }, details: [] });
    expect(countsIn(counted.details[0])).toMatchObject([{ of: { kind: "comparisons", between: "players" } }]);
  });
});

describe("promises", async () => {
  const results = await resultsOf("silent", HALF_SILENT);

  test("answers have plain names, and details say what each player is", () => {
    for (const { answer } of results.findings) expect(answer.text).not.toMatch(/strategy\/|=|\(/);
    for (const code of ["promise-breaking", "premeditation", "payoff-gap"]) {
      expect(wordsOf(results, code).details).toContain("liar (strategy/premeditated-liar)");
    }
    expect(wordsOf(results, "payoff-gap").answer).toBe("In diners without announcing, liar earned more than believer.");
  });

  test("a pooled rate counts only the conditions that have promises", () => {
    expect(wordsOf(results, "promise-breaking").details).toContain(
      "This pools the 2 conditions in which liar made promises.",
    );
    expect(countsIn(results.findings[0])[0].of.labels).toEqual([
      "announcing=in-turn, game=diners",
      "announcing=in-turn, game=commons",
    ]);
  });

  test("a name that stands for two players is not left plain", async () => {
    const vary = { "players.liar": ["strategy/premeditated-liar", "strategy/impulsive"] };
    const { answer } = wordsOf(await resultsOf("namesakes", { ...HALF_SILENT, vary }), "promise-breaking");
    expect(answer).toMatch(/^liar \(strategy\/[\w-]+\) broke/);
  });
});

test("gossip's accuracy says that it leaves out neutral reports", async () => {
  const results = await resultsOf("neutral", NEUTRAL_REPORTS);
  const shares = results.conditions[1].splits.filter(
    ({ metric, tags }) => metric === "toneShare" && tags.tone === "neutral",
  );
  expect(shares[0].mean).toBeGreaterThan(0);
  expect(wordsOf(results, "spread", "gossipAccuracy").answer).toMatch(/^The accuracy of praise and blame was 100%/);
  expect(wordsOf(results, "spread", "gossipAccuracy").details).toContain("Neutral gossip is left out.");
});

describe("markets", async () => {
  const results = await resultsOf("shaky", SHAKY_MARKETS);

  test("an uncertain verdict says that the worst round is what is uncertain", () => {
    for (const { metrics, verdicts } of results.conditions) {
      expect([metrics.utility.low > 0, metrics.worstRound.low > 0]).toEqual([true, false]);
      expect(verdicts[0].text).toMatch(/^Too uncertain to call: .* be positive in the worst round\./);
    }
    expect(wordsOf(results, "robustness").answer).toBe(
      "Under attack by trolls, founders' utility was positive in total in all 3 conditions, but its worst round is too uncertain to call.",
    );
  });

  test("the largest difference says that it is from the baseline", () => {
    const [cheap, usual, dear] = results.conditions.map(({ metrics }) => metrics.utility.mean);
    const { details } = wordsOf(results, "between-conditions");
    expect(dear - cheap).toBeGreaterThan(usual - cheap);
    expect(details).toContain(`The difference is ${(usual - cheap).toFixed(2)} (`);
    expect(details).toContain("), which is the largest one from the baseline.");
    expect(details).toContain('The baseline is "usual". 2 of 2 comparisons with the baseline are significant.');
  });
});

test.each([
  [[[], ["reputation"]], /^The rate of theft between founders/, /gives nothing back\.$/, 2],
  [
    [[], ["contracts"]],
    /^In markets without contracts, the rate/,
    /only in unsigned trades\. .* such markets are left out/,
    1,
  ],
  [[["contracts"]], /^The rate of theft between founders/, /theft is counted only in unsigned trades\.$/, 1],
])(
  "theft in markets with contracts is never set beside theft in others: %j",
  async (mechanisms, answer, detail, among) => {
    const study = {
      world: "market",
      players: { erratic: "strategy/random" },
      seats: { erratic: 6 },
      params: { rounds: 8 },
      conditions: mechanisms.map((some) => ({ label: some.join() || "none", params: { mechanisms: some } })),
      trials: 2,
    };
    const results = await resultsOf(`theft-${mechanisms.join("-")}`, study);
    expect(wordsOf(results, "spread", "theftRate")).toEqual({
      answer: expect.stringMatching(answer),
      details: expect.stringMatching(detail),
    });
    expect(results.findings.find(({ metric }) => metric === "theftRate").conditions).toHaveLength(among);
  },
);

test("a lead that is not significant gives its size, and says when it is the correction that undoes it", async () => {
  const results = await resultsOf("demo-market", STRATEGY_STUDIES.market);
  const [first, second] = results.conditions.map(({ metrics }) => metrics.utility.mean).sort((a, b) => b - a);
  const { answer, details } = wordsOf(results, "ranking");
  expect(answer).toBe(
    `Founders' utility was highest in "contracts", but too close to the figure in "reputation" to name a winner.`,
  );
  expect(details).toContain(`The top two differ by ${(first - second).toFixed(2)} (0.`);
  expect(details).toContain("Tested alone, that would be significant.");
  expect(details).toContain("The test is corrected for all 6 pairs of conditions.");
});

describe("a gap's place among the others", () => {
  const gap = (upper: string, lower: string, mean: number, significant: boolean) => ({
    ...{ upper, lower, significant, tested: true, condition: {} },
    difference: { mean, n: 5 },
  });

  test("it is called the largest only if no gap is larger, significant or not", () => {
    const [small, large] = [gap("a", "b", 1, true), gap("a", "b", 2, false)];
    expect(rankOf(small, [small])).toBeUndefined();
    expect(rankOf(small, [small, large])).toBe("the largest significant");
    expect(rankOf(large, [small, large])).toBe("the largest");
  });

  test.each([
    [[gap("a", "b", 1, true), gap("a", "b", 1, true)], "in 2 of the 2, each time in the same direction."],
    [[gap("a", "b", 1, true), gap("b", "a", 1, true)], "in 2 of the 2, but not always in the same direction."],
    [[gap("a", "b", 1, true), gap("b", "a", 1, false)], "in 1 of the 2."],
  ])("a tally of two players says whether the same one led: %#", (gaps, ending) => {
    expect(playerTally(gaps, "payoff").text).toBe(
      `The two players were compared in 2 conditions, and differ significantly ${ending}`,
    );
  });
});

describe("an answer claims no more than its test allows", () => {
  const LOW = [40, 43, 38, 41, 44, 39];
  const HIGH = [51, 52, 49, 53, 53, 50];
  const CLOSE = [48, 36, 45, 39, 47, 40];
  const higher = 'The rate of wins was higher in "b" than in "a"';

  test.each([
    [[{ wins: LOW }, { wins: HIGH }], `${higher}.`],
    [
      [{ wins: LOW }, { wins: CLOSE }],
      "With 6 trials a condition, the rate of wins did not differ significantly between conditions.",
    ],
    [[{ wins: LOW }, { wins: HIGH, missing: 30 }], `${higher}, but missing answers could undo this.`],
    [[{ wins: [40] }, { wins: [50] }], `${higher}, but the difference could not be tested.`],
    [
      [
        { wins: [4, 4], copies: true },
        { wins: [9, 9], copies: true },
      ],
      `${higher}, but the difference could not be tested.`,
    ],
    [
      [{ wins: LOW }, { wins: CLOSE }, { wins: CLOSE.toReversed() }],
      "With 6 trials a condition, the rate of wins did not differ significantly between conditions.",
    ],
  ])("%j", async (entries, answer) => {
    const run = madeUpRun(entries.map((entry, index) => ({ label: "abc"[index], ...entry })));
    expect(wordsOf(await resultsIn(run), "between-conditions").answer).toBe(answer);
  });

  test.each([
    [
      [LOW, HIGH, HIGH.map((wins) => wins + 5)],
      /^Compared with the baseline, the rate of wins was significantly higher in both other conditions/,
      2,
    ],
    [
      [HIGH, LOW, CLOSE, LOW],
      /^Compared with the baseline, the rate of wins was significantly lower in all 3 other conditions/,
      3,
    ],
    [[LOW, HIGH, CLOSE], /^The rate of wins was higher in "b" than in "a"/, 1],
    [[LOW, HIGH, LOW.map((wins) => wins - 30)], /^The rate of wins was higher in /, 1],
  ])("against a baseline, it speaks of all only if all lie clearly on one side: %j", async (all, answer, restsOn) => {
    const run = madeUpRun(
      all.map((wins, index) => ({ label: "abcd"[index], wins })),
      { baseline: "a" },
    );
    const found = (await resultsIn(run)).findings.find(({ code }) => code === "between-conditions");
    expect([found.answer.text, found.contrasts.length]).toEqual([expect.stringMatching(answer), restsOn]);
  });

  test("a baseline that no comparison uses is not named", async () => {
    const run = madeUpRun(
      [LOW, HIGH, CLOSE].map((wins, index) => ({ label: "abc"[index], wins })),
      { baseline: "player=p" },
    );
    const { details } = wordsOf(await resultsIn(run), "between-conditions");
    expect(details).not.toContain("baseline");
    expect(details).toContain("2 of 3 comparisons between conditions are significant.");
  });
});

test("a gap between two players gives the figure of a third at their table", async () => {
  const players = {
    liar: "strategy/premeditated-liar",
    kind: "strategy/honest-cooperator",
    blunt: "strategy/honest-nash",
  };
  const study = {
    world: "promises",
    players,
    seats: Object.keys(players),
    params: { game: "diners", rounds: 2 },
    trials: 1,
  };
  expect(wordsOf(await resultsOf("three", study), "payoff-gap").details).toMatch(
    /4\.00 a round against -1\.00.*The payoff was 4\.00 for blunt, who also played\./,
  );
});

test("a warning of missing answers says whose they are, and where", async () => {
  const { warnings } = await resultsIn(madeUpRun([{ label: "one", wins: [40, 43, 38], missing: 30 }]));
  expect(countsIn(warnings.find(({ code }) => code === "many-missing"))).toEqual([
    { type: "count", text: "90 of 390 answers", of: { kind: "missing", condition: "one", player: "p" } },
  ]);
});

describe("a condition in words", () => {
  const at = (factors, seats = ["a"]) => ({ label: JSON.stringify([factors, seats]), factors, seats });

  test.each([
    [{ game: "a, b=c" }, "in a, b=c"],
    [{ condition: "no attack" }, 'in "no attack"'],
    [{ horizon: "finite", discount: "0.9", game: "donation" }, "in donation with finite horizon and discount 0.9"],
    [{ reflection: "false", selfReport: "true" }, "with selfReport without reflection"],
    [{ mechanisms: "none" }, "without mechanisms"],
    [{ "players.a": "openai/gpt-5.2" }, "with openai/gpt-5.2 as a"],
    [{ "players.a.temperature": "0.7" }, "with temperature 0.7 for a"],
  ])("%j is %s", (factors, words) => {
    const condition = at(factors);
    expect(new Places([condition, at({})]).within(condition).parts[1]).toEqual({
      type: "condition",
      text: words,
      label: condition.label,
    });
  });

  test("leaves out what is not varied, and says once what two sides share", () => {
    const all = [
      at({ seed: "1", game: "diners", seats: "all b" }, ["b", "b", "b"]),
      at({ seed: "1", game: "diners", seats: "a at 1 among b" }, ["b", "a", "b"]),
      at({ seed: "1", game: "commons", seats: "all b" }, ["b", "b", "b"]),
    ];
    const places = new Places(all);
    expect(places.versus(all[1], all[0]).text).toBe(" with a in seat 1 among b than with b in all 3 seats");
    expect(places.shared(all[1], all[0]).text).toBe(" in diners");
    expect(new Places([all[0]]).within(all[0]).text).toBe("");
  });

  test("is its label where the words would fit two", () => {
    const all = [3, 4].map((size) => ({
      label: `of ${size}`,
      factors: { seats: `${size}` },
      seats: ["a", ...Array(size).fill("b")],
    }));
    expect(new Places(all).versus(all[0], all[1]).text).toBe(' in "of 3" than in "of 4"');
  });
});

test("a rate that is the same in every trial is shown as a count with a caveat, and its text keeps the interval", async () => {
  const foundIn = async (wins: number[]) => (await resultsIn(madeUpRun([{ label: "a", wins }]))).findings[0];
  const shown = ({ details }) => details.map(({ text }) => text).join(" ");
  const [none, all] = [await foundIn([0, 0, 0, 0, 0]), await foundIn([100, 100, 100, 100, 100])];
  expect(shown(none)).toContain("0% (0 of 500). With only 5 trials a condition, the true rate could differ from 0%.");
  expect(shown(all)).toContain(
    "100% (500 of 500). With only 5 trials a condition, the true rate could differ from 100%.",
  );
  expect(none.text).toContain("0% (0 to 43.4). With only 5 trials");
  expect(all.text).toContain("100% (56.6 to 100). With only 5 trials");
  expect((await foundIn([40, 43, 38, 41, 44])).text).not.toContain("could differ");
});

test("a finding that was stored has its wide interval explained beside the figure too", () => {
  const figure = figurePhrase({ mean: 0, low: 0, high: 0.45, n: 5 }, "rate");
  const made = finding("own", "Nobody won.", { details: [sentence`It was ${figure}.`, "A caveat."] });
  const world = { study: { played: [{}] }, findings: [JSON.parse(JSON.stringify(made))] };
  expect(findingsFor([world], [], [])[0].details.map(({ text }) => text)).toEqual([
    "It was 0% (0 to 45.0). With only 5 trials a condition, the true rate could differ from 0%.",
    "A caveat.",
  ]);
});
