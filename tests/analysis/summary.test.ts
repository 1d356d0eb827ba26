import stringWidth from "string-width";
import { describe, expect, it } from "vitest";
import { readResults } from "../../src/analysis/results.ts";
import { toLatex } from "../../src/analysis/tables/latex.ts";
import { layOut } from "../../src/analysis/tables/layout.ts";
import { toMarkdown } from "../../src/analysis/tables/markdown.ts";
import { Room } from "../../src/analysis/tables/room.ts";
import { digestOf, summaryOf } from "../../src/analysis/tables/summary.ts";
import { toTerminal } from "../../src/analysis/tables/terminal.ts";
import type { Results, Warning } from "../../src/analysis/types.ts";
import { finding } from "../../src/kernel/findings.ts";
import { range } from "../../src/kernel/numbers.ts";
import { sentence } from "../../src/kernel/sentence.ts";
import { madeUpRun } from "./support.ts";

const printed = (results: Results, lines = 55, layout = summaryOf) =>
  toTerminal(layout(results, new Room(80, lines)), 80);
const unwrapped = (text: string) => text.replace(/\s+/g, " ");
const warning = (kind: Warning["kind"], text: string): Warning => ({
  kind,
  code: kind,
  conditions: [],
  ...sentence`${text}`,
});

const small = await readResults(
  madeUpRun([
    { label: "calm", wins: [10, 12, 14], missing: 20 },
    { label: "wild", wins: [70, 75, 72] },
  ]),
);

it("gives a small study's cost, every finding and warning, and its table", () => {
  const text = unwrapped(printed(small));
  expect(small.warnings.length).toBeGreaterThan(0);
  for (const each of [...small.findings, ...small.warnings]) expect(text).toContain(each.text);
  expect(text).toContain("They cost $0.60.");
  expect(text).toMatch(/calm 3\/3 60\/360 12\.0%.*Left out: effects, comparisons and other metrics\. $/);
});

describe("with more to say than there is room for", async () => {
  const crowd = await readResults(
    madeUpRun(
      range(40).map((n) => ({
        label: `${"長い".repeat(30)} ${n}`,
        wins: [n, 2 * n + 3, n + 9],
        players: { p: { type: "model", model: `maker/${"long-".repeat(n)}model` } },
      })),
      { title: "A title that goes on. ".repeat(40) },
    ),
  );
  const results: Results = {
    ...crowd,
    findings: [
      ...range(20).map((n) => finding("made-up", `Answer ${n}.`, { details: [`Caveat ${n}. `.repeat(4 + 3 * n)] })),
      finding("less-certain", "These are less certain."),
    ],
    warnings: [
      ...range(30).map((n) => warning("provider", `Trouble ${n}: ${"and more ".repeat(9 * n)}`)),
      warning("scoring", "Stale. ".repeat(900)),
    ],
  };

  it.each([40, 55, 90])("keeps to %d lines, and counts all that it leaves out", (most) => {
    const text = printed(results, most);
    const lines = text.trimEnd().split("\n");
    expect(lines.length).toBeLessThanOrEqual(most);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBe(80);

    const [answers, troubles] = [/Answer \d+/g, /Trouble \d+/g].map((pattern) => text.match(pattern) ?? []);
    expect([answers[0], troubles[0]]).toEqual(["Answer 0", "Trouble 0"]);
    expect(text).toContain("These are less certain.");
    expect(text).toContain("• Answer 0.\n    Caveat 0.");
    const bare = answers.filter((answer) => !text.includes(`${answer}.\n    ${answer.replace("Answer", "Caveat")}.`));
    const unshown = answers.length < 20 ? `${20 - answers.length} findings; ` : "";
    expect(unwrapped(text)).toContain(
      `Left out: ${unshown}the details of ${bare.length} findings; ${31 - troubles.length} warnings about problems in some calls and about scoring; each condition's figures;`,
    );
  });

  it("says in a digest what the warnings are about", () => {
    const text = printed(results, 14, digestOf);
    expect(text.trimEnd().split("\n").length).toBeLessThanOrEqual(14);
    expect(unwrapped(text)).toMatch(
      /Answer 0.*The report adds \d+ findings, and 31 warnings about problems in some calls and about scoring/,
    );
  });

  it("gives each answer in a digest its figures, and skips no finding for a shorter one", () => {
    const findings = [
      finding("first", "First answer.", { details: ["First figures.", "A caveat."] }),
      finding("long", "Long answer.", { details: ["Many figures. ".repeat(60)] }),
      finding("short", "Short answer.", { details: ["Few figures."] }),
    ];
    const text = unwrapped(printed({ ...results, findings, warnings: [] }, 12, digestOf));
    expect(text).toMatch(/First answer\. First figures\. . The report adds 2 findings\.\s*$/);
  });
});

it("tells of money that is held before any call was answered", () => {
  const results = { ...small, usage: { ...small.usage, calls: 0, costUsd: 0, heldUsd: 0.5 } };
  for (const text of [printed(results), toTerminal(layOut(results))])
    expect(unwrapped(text)).toContain("$0.50 is held");
});

it("puts a finding's answer before its details in every format, as text", () => {
  const blocks = layOut({ ...small, findings: [finding("made-up", "a_b won*.", { details: ["- By 5%.", "Twice."] })] });
  expect(toTerminal(blocks)).toContain("• a_b won*.\n    - By 5%. Twice.\n");
  expect(toMarkdown(blocks)).toContain("- **a\\_b won\\*.**\n  \\- By 5%. Twice.\n");
  expect(toLatex(blocks)).toContain("\\item \\textbf{a\\_b won{*}.}\n- By 5\\%. Twice.\n");
});
