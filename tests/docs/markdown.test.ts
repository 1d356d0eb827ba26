import { expect, test } from "vitest";
import { anchors, isQuotedFrom, localLinks } from "./markdown.ts";

test("headings get GitHub's anchors, and a comment in a code block gets none", () => {
  const page = "# A world's `local/` model?\n```yaml\n# trust.yaml\n```\n## Limits\n### Limits\n";
  expect(anchors(page)).toEqual(["a-worlds-local-model", "limits", "limits-1"]);
});

test("links to a page, to a heading of one and to a heading of this one are all found", () => {
  expect(localLinks("[a](a.md) [b](b.md#top) [c](#end) [d](https://example.com/#x)")).toEqual([
    { path: "a.md" },
    { path: "b.md", anchor: "top" },
    { path: "", anchor: "end" },
  ]);
});

test.each([
  ["The liar earned 4.27\nmore.", true],
  ["The liar … more.", true],
  ["The liar earned 4.28 more.", false],
  ["more. … The liar", false],
])("%j is a true quotation: %s", (quotation, expected) => {
  expect(isQuotedFrom(quotation, "• The liar\n  earned 4.27 more.\n")).toBe(expected);
});
