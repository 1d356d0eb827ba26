import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { MAIN, ROOT, startProcess, workspace } from "../support/command.ts";
import { anchors, codeBlocks, isQuotedFrom, localLinks } from "./markdown.ts";

const pages = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, text: readFileSync(join(ROOT, page), "utf8") }));

/**
 * A page's `sh` blocks run in order in one folder. A block that opens with a file's name in a comment is written to that
 * file first. A command whose exit code is not 0 says so in a comment: `# exits 1`. An `output` block quotes what the
 * last command printed. `console` blocks are not run.
 */
test.each(pages.filter(({ text }) => text.includes("```sh")))(
  "the commands in $page work",
  async ({ text }) => {
    const { folder, path, write } = workspace();
    cpSync(join(ROOT, "examples"), path("examples"), { recursive: true });
    mkdirSync(path("node_modules"));
    symlinkSync(ROOT, path("node_modules/cheaptalk"));
    mkdirSync(path("bin"));
    write("bin/cheaptalk", `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`);
    chmodSync(path("bin/cheaptalk"), 0o755);
    const env = { PATH: `${path("bin")}${delimiter}${process.env.PATH}` };

    let printed = "";
    for (const { language, body } of codeBlocks(text)) {
      const file = /^(?:#|\/\/) ([\w-]+\.(?:yaml|mjs))\n/.exec(body)?.[1];
      if (file) write(file, body);
      if (language === "output") expect(isQuotedFrom(body, printed), `${body}\nis not in\n\n${printed}`).toBe(true);
      if (language !== "sh") continue;
      for (const command of body.replaceAll("\\\n", " ").split("\n").filter(Boolean)) {
        const { code, stdout, stderr } = await startProcess("sh", ["-c", command], folder, env).ended;
        expect(code, `${command}\n${stderr}`).toBe(Number(/#.*exits (\d+)/.exec(command)?.[1] ?? 0));
        printed = stdout + stderr;
      }
    }
  },
  300_000,
);

test.each(pages)("the links in $page lead somewhere", ({ page, text }) => {
  const broken = localLinks(text).filter(({ path, anchor }) => {
    const target = join(ROOT, path ? join(dirname(page), path) : page);
    return !existsSync(target) || (anchor !== undefined && !anchors(readFileSync(target, "utf8")).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  expect(
    pages
      .slice(1)
      .filter(({ page }) => !pages[0].text.includes(`(${page})`))
      .map(({ page }) => page),
  ).toEqual([]);
});
