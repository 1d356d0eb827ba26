import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import * as library from "../../src/index.ts";
import type { LabReport } from "../../src/labs/lab-report.ts";
import { withStore } from "../../src/store/open.ts";
import { asked, cases, study } from "../fixtures/labs/cases.mjs";
import { ROOT, workspace } from "../support/command.ts";
import { withFiguresOf } from "../support/same-figures.ts";
import { expectVerified } from "./support.ts";

const FOLDER = join(ROOT, "tests/fixtures/labs");

/** A bound's last digits depend on the library that computes quantiles, and one below its metric's range reads 0. */
function roughly(key: string, value: unknown) {
  if ((key !== "low" && key !== "high") || typeof value !== "number") return value;
  return expect.toBeOneOf([expect.closeTo(value, 5), ...(key === "low" && value < 0 ? [0] : [])]);
}

/** A report's sentences and headings may be reworded. Its keys, and every cell of every table, stay. */
function inAnyWords({ tables, ...report }: LabReport) {
  const words = expect.any(String);
  return {
    ...{ ...report, title: words, findings: expect.arrayContaining([words]) },
    tables: tables.map(({ note, columns, numeric, ...table }) => ({
      ...{ ...table, columns: columns.map(() => words) },
      ...(note && { note: words }),
      ...(numeric && { numeric: expect.arrayContaining([...numeric]) }),
    })),
  };
}

test.each(Object.keys(cases))(
  "a released %s run opens, verifies, and loses nothing when its lab runs again",
  async (name) => {
    const released = JSON.parse(readFileSync(join(FOLDER, `${name}.json`), "utf8"), roughly);
    const { path } = workspace();
    const run = path("run.db");
    copyFileSync(join(FOLDER, `${name}.db`), run);
    const conditionIds = () => withStore(run, "read", async (store) => [...(await store.conditions()).keys()].sort());
    const before = await conditionIds();

    const { conditions } = await library.readResults(run, { study: released.report.study });
    expect(conditions.length).toBeGreaterThan(0);
    expect((await withStore(run, "read", (store) => store.documents())).get(released.report.study)).toMatchObject(
      released.report,
    );
    await expectVerified(run);

    const again = await cases[name](library, run, { study });
    if (released.report.lab === "audit") {
      // Today's checks have tables of their own, and the released audit stays beside them.
      expect(Object.keys(again)).toEqual(expect.arrayContaining(Object.keys(released)));
      for (const { name, players, game, against, threshold, ...rest } of released.checks) {
        const now = again.checks.find((check) =>
          isDeepStrictEqual([check.name, check.players, check.game, check.against], [name, players, game, against]),
        );
        expect(now).toMatchObject({
          threshold,
          ...Object.fromEntries(Object.keys(rest).map((key) => [key, expect.anything()])),
        });
      }
      expect(asked.splice(0)).toHaveLength(again.calls);
      expect((await library.readResults(run, { study: released.report.study })).conditions).toEqual(conditions);
    } else {
      // The verdict has other words now, and the same figures.
      if (released.robustness) released.robustness.text = withFiguresOf(released.robustness.text);
      expect(again).toMatchObject({ ...released, report: inAnyWords(released.report) });
      expect(asked.splice(0)).toEqual([]);
      expect(await conditionIds()).toEqual(before);
    }
    await expectVerified(run);
  },
);
