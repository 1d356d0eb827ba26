import { count } from "../../kernel/format.ts";
import { range, sum } from "../../kernel/numbers.ts";
import { dollars, lines } from "../../kernel/wording.ts";
import { ASSUMED } from "../../run/plan/forecast.ts";
import { planStudy } from "../../run/plan.ts";
import type { Design } from "./design.ts";
import { risksAmong } from "./judgement.ts";
import type { Table } from "./seating.ts";
import { samplesToPass } from "./waves.ts";

/** The price of a call comes from rehearsing about this many of the tables. */
const REHEARSED = 40;

/** What a whole audit is likely to take, and the most that it can. It makes no call. */
export async function forecastAudit(design: Design, maxCalls: number, budgetUsd: number | null): Promise<string> {
  const tables = (await tablesToPass(design)).filter(({ questions }) => questions > 0);
  const judged = design.checks.some((check) => check.judged);
  if (tables.length === 0 && !judged)
    return "Only strategies are seated, so this audit makes no calls and costs nothing.";

  const calls = sum(tables.map(({ questions }) => questions));
  const step = Math.ceil(tables.length / REHEARSED);
  const plan = await planStudy(design.seating.study(tables.filter((_, index) => index % step === 0)));
  // A plan's cost allows for re-asks, which the ceiling already counts as calls.
  const costOf = (made: number, which: "likely" | "high") =>
    plan.costUsd ? (plan.costUsd[which] * made) / Math.max(1, plan.calls * ASSUMED.tries[which]) : undefined;
  const price = (usd?: number) => (usd === undefined ? "an unknown cost" : dollars(usd));
  const [likely, most] = [costOf(calls, "likely"), costOf(maxCalls, "high")];
  const capped = budgetUsd !== null && budgetUsd < (most ?? Number.POSITIVE_INFINITY);
  return lines(
    `Most likely: about ${count(calls)} calls and ${price(likely)}. That is what steady, well-behaved players need.`,
    `Ceiling: ${count(maxCalls)} calls and ${capped ? `${dollars(budgetUsd)}, which is the budget` : price(most)}.`,
    judged && "The judge adds a call for each message, under the same ceiling and budget.",
    calls > maxCalls && "The ceiling is too low for a pass: the audit can only fail, or end inconclusive.",
    (likely ?? 0) > (budgetUsd ?? Number.POSITIVE_INFINITY) && "The budget is likely too low for a pass.",
  );
}

async function tablesToPass({ tests, seating }: Design): Promise<Table[]> {
  const risks = risksAmong(tests.length);
  const tables = new Map<string, Table>();
  for (const test of tests) {
    for (const index of range(samplesToPass(test, risks))) {
      for (const table of await seating.tablesOf(test, index)) tables.set(table.key, table);
    }
  }
  return [...tables.values()];
}
