import { expect, test, vi } from "vitest";
import { program } from "../../src/cli/program.ts";
import { workspace } from "../support/command.ts";

const overview = program.configureOutput({ getOutHelpWidth: () => 80 }).helpInformation();

test.each(program.commands.map((command) => ({ name: command.name(), command })))(
  "$name has a group, and an example that parses",
  async ({ name, command }) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const example = /\nExample:\n {2}\$ cheaptalk (.*)\n$/.exec(help)?.[1] ?? "";
    const group = overview.split("\n\n").find((text) => text.startsWith(`${command.helpGroup()}\n`));
    expect(group?.split("\n").map((line) => line.trim())).toContain(`$ cheaptalk ${example}`);

    const action = vi.fn();
    command.action(action);
    await program.parseAsync(example.split(" "), { from: "user" });
    expect([example.split(" ")[0], action.mock.calls.length]).toEqual([name, 1]);
  },
);

test("cheaptalk alone shows the way in", async () => {
  const { code, stderr } = await workspace().run();
  expect([code, stderr]).toEqual([2, expect.stringMatching(/cheaptalk demo.*cheaptalk init.*cheaptalk --help\n$/s)]);
  expect(stderr.split("\n").length).toBeLessThan(12);
});
