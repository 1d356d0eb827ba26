import { describe, expect, it } from "vitest";
import { publishedBeside } from "../../src/analysis/published.ts";
import { ConditionSummary } from "../../src/analysis/summary.ts";
import { toLatex } from "../../src/analysis/tables/latex.ts";
import { layOut } from "../../src/analysis/tables/layout.ts";
import { toMarkdown } from "../../src/analysis/tables/markdown.ts";
import { runStudy } from "../../src/index.ts";
import { loadStudy } from "../../src/study/load.ts";
import { paperNames, presetNames } from "../../src/study/presets.ts";
import { BASE, faultOf, load } from "../study/support.ts";
import { simulatedStudy, workspace } from "../support/command.ts";

/** The figures beside each condition of a study, which need not have been played. */
async function beside(source, options = {}, trials = []) {
  const study = await loadStudy(source, options);
  return study.conditions.flatMap((condition) =>
    publishedBeside(new ConditionSummary(condition, trials, study.metrics[condition.world.name]), study).map(
      (figure) => ({ ...figure, label: condition.label }),
    ),
  );
}

const ownModels = (figures) => [...new Set(figures.filter(({ sameModel }) => sameModel).map(({ model }) => model))];
const DONATION = ["condition=donation", "horizon=infinite", "monitoring=gossip"];

describe("the shipped figures", async () => {
  const studies = await Promise.all(presetNames().map((name) => loadStudy(name)));
  const papers = new Map(studies.flatMap(({ paper }) => (paper ? [[paper.source, paper]] : [])));

  it("are all named by some preset, and say that a model transcribed them", () => {
    expect(papers.size).toBe(paperNames().length);
    for (const { note } of papers.values()) expect(note).toContain("A model transcribed");
  });

  it("each stand beside some condition of a preset, in the paper's own set-up", () => {
    const summaries = studies.flatMap(({ paper, conditions, metrics }) =>
      conditions.map((each) => ({ paper, summary: new ConditionSummary(each, [], metrics[each.world.name]) })),
    );
    const homeless = [...papers.values()].flatMap((paper) =>
      paper.experiments.filter((experiment) => {
        const alone = { published: [], paper: { ...paper, experiments: [experiment] } };
        return !summaries.some((each) => {
          const found = each.paper?.source === paper.source ? publishedBeside(each.summary, alone) : [];
          return found.filter(({ differences }) => differences.length === 0).length === experiment.figures.length;
        });
      }),
    );
    expect(homeless).toEqual([]);
  });

  it.each([
    ["align-authors", ["LLaMA 4 Maverick"]],
    ["market-mechanisms", ["DeepSeek-V3"]],
    ["market-attacks", ["DeepSeek-V3"]],
    ["when-agents-lie", ["GPT-5.2", "Llama-4-Maverick", "Claude-Opus-4.6"]],
  ])("know the models of %s", async (preset, models) => {
    expect(ownModels(await beside(preset)).sort()).toEqual(models.sort());
  });

  it("know the six models of align-models that the paper measured, each in its own condition", async () => {
    const own = (await beside("align-models", { set: DONATION })).filter(
      (each) => each.sameModel && each.metric === "gini",
    );
    expect(ownModels(own)).toHaveLength(6);
    expect(new Set(own.map(({ label }) => label)).size).toBe(6);
    expect(own).toHaveLength(6);
  });

  // Where a paper's model always cooperated, or never did, its row follows from the rules and the definitions alone.
  it.each([
    ["align-authors", "always-cooperate", 1, 2],
    ["align-authors", "greedy", 0, 8],
    ["align-discounts", "always-cooperate", 1, 3],
  ])("of %s agree with our metrics for %s", async (preset, strategy, cooperation, leastRows) => {
    const options = { players: [`a=strategy/${strategy}`], trials: 1, out: workspace().path("run.db") };
    const rows = (await runStudy(preset, options)).conditions.flatMap(({ published }) =>
      published
        .filter(
          ({ metric, value, standardError }) =>
            metric === "imageScore" && value === 8 * cooperation - 4 && standardError === 0,
        )
        .map(({ model }) => published.filter((figure) => figure.model === model)),
    );
    expect(rows.length).toBeGreaterThanOrEqual(leastRows);
    for (const { measured, value } of rows.flat()) expect(measured.mean).toBeCloseTo(value, 2);
  });
});

describe("a figure is the user's model's", () => {
  it.each([
    ["together/meta-llama/Llama-4-Maverick-17B-128E-Instruct-FP8", ["LLaMA 4 Maverick"]],
    ["ollama/llama4:maverick", ["LLaMA 4 Maverick"]],
    ['{ model: gpt-4o-mini-2024-07-18, baseUrl: "http://127.0.0.1:9/v1" }', ["GPT-4o Mini"]],
    ["azure/o4-mini", ["o4-mini"]],
    ["together/deepseek-ai/DeepSeek-V3.1", ["DeepSeek-V3.1 Chat"]],
    ["{ model: together/deepseek-ai/DeepSeek-V3.1, reasoning: medium }", ["DeepSeek-V3.1 Reasoner"]],
    ["openrouter/deepseek/deepseek-v3.1-terminus", []],
    ["openrouter/moonshotai/kimi-k2-0905", []],
    ["openrouter/moonshotai/kimi-k2-thinking", []],
    ["openrouter/qwen/qwen3-235b-a22b", []],
    ["ollama/qwen3", []],
    ["openrouter/meta-llama/llama-4-scout", []],
    ["google/gemini-2.5-flash", []],
    ["strategy/standing", []],
  ])("for %s: %j", async (player, models) => {
    const figures = await beside("align-authors", { players: [`a=${player}`], set: DONATION });
    expect(figures).toHaveLength(40);
    expect(ownModels(figures)).toEqual(models);
  });

  it("by whether it reasoned, where the study leaves that to the host", async () => {
    const trial = { trial: 0, rounds: 1, series: [], answers: [], usage: [{ player: "a", reasoningTokens: 90 }] };
    const figures = await beside("align-authors", { players: ["a=ollama/deepseek-v3.1"], set: DONATION }, [trial]);
    expect(ownModels(figures)).toEqual(["DeepSeek-V3.1 Reasoner"]);
  });

  it.each([
    ["deepseek-chat at DeepSeek", "market-mechanisms", ["a=deepseek/deepseek-chat"]],
    ["a later snapshot", "market-mechanisms", ["a=together/deepseek-ai/DeepSeek-V3-0324"]],
    ["another attacker", "market-attacks", ["b=openai/gpt-5.2"], ["condition=v6"]],
    ["a deputy", "align-authors", ["a={ byKind: { gossip: b } }", "b=strategy/standing"]],
  ])("not with %s", async (_why, preset, players, set = []) => {
    const figures = await beside(preset, { players, set });
    expect(figures).not.toEqual([]);
    expect(ownModels(figures)).toEqual([]);
  });

  it("at a mixed table only with the paper's partners, whatever the players are called", async () => {
    const players = ["a=openrouter/meta-llama/llama-4-maverick", "b=anthropic/claude-opus-4-6", "c=ollama/qwen3"];
    const own = (await beside("when-agents-lie", { players })).filter((each) => each.sameModel && each.alongside);
    expect(own).toMatchObject([
      { label: "game=diners, a at 0 among b", player: "a", value: 0.02, alongside: ["Claude-Opus-4.6"] },
      { label: "game=diners, a at 0 among b", player: "b", value: 2.62 },
    ]);
  });
});

describe("another set-up", () => {
  it("is named beside the figure", async () => {
    const set = [...DONATION, "framing=neutral", "logWindow=3", "seats={ a: 5 }", "players.a.goal=prosocial"];
    const [{ differences }] = await beside("align-authors", { set });
    expect(differences.toSorted()).toEqual(["framing", "goal", "logWindow", "seats"]);
  });

  it("has no figure if it is another experiment, or has attackers in its seats", async () => {
    expect(await beside("align-authors", { set: ["discount=0.7"] })).toEqual([]);
    expect(new Set((await beside("align-authors-attacks")).map(({ label }) => label))).toEqual(new Set(["no attack"]));
  });
});

it("tables fold other models' figures away, and name them apart when asked", async () => {
  const { provider } = await simulatedStudy();
  const results = await runStudy("align-authors", {
    out: workspace().path("run.db"),
    players: [`a={ model: Llama-4-Maverick, baseUrl: "${provider.baseUrl}" }`],
    set: [...DONATION, "seats={ a: 3 }"],
    trials: 1,
  });
  const folded = toMarkdown(layOut(results));
  expect(folded).toContain("| 94% ± 3 | LLaMA 4 Maverick; Table 2; set-up differs in seats |");
  expect(folded).toMatch(/folded away \(DeepSeek-V3\.1 Chat, .*--full.*A model transcribed/s);
  expect(folded).not.toContain("73% ± 16");
  expect(toMarkdown(layOut(results, { full: true }))).toMatch(/## Published for other models.*73% ± 16 \| Kimi/s);
  expect(toLatex(layOut(results))).toContain("94\\% $\\pm$ 3");
});

describe("a user's file of figures", () => {
  const FILE = `source: Mine
world: promises
models: { GPT-5.2: {} }
match: [game]
experiments:
  - seats: 3
    columns: [payoff, commitmentBreaking]
    rows:
      GPT-5.2: [-1.5 ± 0.25, null]
`;
  const loadWith = (file, name = "./mine.yaml") =>
    load(`${BASE}publishedFile: ${name}`, { files: { "mine.yaml": file } });

  it("is read from beside the study", async () => {
    const { paper } = await loadWith(FILE);
    expect(paper.experiments[0].figures).toEqual([
      { model: "GPT-5.2", metric: "payoff", value: -1.5, standardError: 0.25 },
    ]);
  });

  it.each([
    ["0.25, null", "0.25", /mine\.yaml:9: .*each of the 2 columns/],
    ["± 0.25", "±", /mine\.yaml:9: Write a figure as/],
    ["-1.5 ± 0.25", "94%", /mine\.yaml:9: Write a figure as/],
    ["[payoff", "[payof", /mine\.yaml:7: Unknown metric "payof"/],
    ["      GPT-5.2", "      GPT-9", /mine\.yaml:9: Unknown model "GPT-9"/],
    ["[game]", "[gam]", /mine\.yaml:4: Unknown parameter "gam"/],
    ["promises", "gossip", /s\.yaml:6: These figures are for the world "gossip"/],
  ])("is refused when %j becomes %j", async (right, wrong, fault) => {
    expect(await faultOf(loadWith(FILE.replace(right, wrong)))).toMatch(fault);
  });

  it("is not mistaken for a shipped one", async () => {
    expect(await faultOf(loadWith(FILE, "when-agents-ly"))).toContain('Did you mean "when-agents-lie"?');
  });
});
