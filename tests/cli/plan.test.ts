import { expect, test } from "vitest";
import { PRICED, simulatedStudy, workspace } from "../support/command.ts";

const WARNING = /the\s+run\s+will\s+probably\s+pause\s+at\s+its\s+budget/;

test("a plan warns when the budget that a pilot left on the run would pause the rest", async () => {
  const { study } = await simulatedStudy({}, PRICED);
  const { run } = workspace({ "s.json": { ...study, trials: 5000 } });
  expect((await run("plan", "s.json")).stdout).not.toMatch(WARNING);

  const piloted = await run("plan", "s.json", "--pilot", "--budget", "1");
  expect(piloted.code).toBe(0);
  expect(piloted.stdout).toMatch(WARNING);
  expect((await run("plan", "s.json")).stdout).toMatch(WARNING);

  for (const enough of [
    ["--budget", "100000"],
    ["--budget", "none"],
    ["--trials", "2"],
  ]) {
    expect((await run("plan", "s.json", ...enough)).stdout).not.toMatch(WARNING);
  }
});
