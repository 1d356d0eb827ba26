import { Paused } from "../../kernel/errors.ts";
import type { Runner } from "../../run/runner.ts";
import type { Store } from "../../store/store.ts";
import type { Judge } from "../judge/judge.ts";
import type { Test } from "./check.ts";
import { Evidence } from "./evidence.ts";
import { risksAmong } from "./judgement.ts";
import type { Seating, Table } from "./seating.ts";
import { failedChecks, type Judged } from "./strata.ts";
import { grown, MOST_SAMPLES, nextWave, samplesToPass, type Wave } from "./waves.ts";

/** What ended play while a test could still have used more samples. */
export type Stop = "budget" | "calls" | null;

/** What an audit needs of a runner. */
export interface AuditRunner extends Pick<Runner, "options" | "play"> {
  readonly store: Pick<Store, "trials" | "events" | "saveStudy">;
}

interface Helpers {
  readonly judge?: Judge;
  /** May refuse tables, before any of them is played or read. */
  beforeWave?(tables: readonly Table[]): void;
}

/** Plays families of tests on one body of evidence, wave after wave, each wave only for the tests that are still open. */
export class SequentialTests {
  readonly evidence: Evidence;
  /** Whether the run already held every trial. */
  replayed = true;

  constructor(
    private readonly seating: Seating,
    private readonly runner: AuditRunner,
    private readonly helpers: Helpers = {},
  ) {
    this.evidence = new Evidence(runner.store, seating);
  }

  /**
   * @param maxCalls The ceiling on all calls, those of earlier families included.
   * @param least The samples that a test is to have even if fewer would settle it.
   */
  async run(tests: readonly Test[], maxCalls: number, least: (test: Test) => number = () => 0) {
    const { evidence, runner, seating } = this;
    const risks = risksAmong(tests.length);
    const halts = new Map(tests.map((test) => [test, Math.max(samplesToPass(test, risks), least(test))]));
    const judged = new Map<Test, Judged>();
    // One failed stratum settles a check, so its others need no more samples.
    const stillOpen = (some: readonly Test[]) => {
      for (const test of some) judged.set(test, { test, ...test.judge(evidence.samples(test), risks) });
      const failed = failedChecks([...judged.values()]);
      return some.filter((test) => {
        const { length } = evidence.samples(test);
        const { verdict, hopeless } = judged.get(test) as Judged;
        const undecided = verdict === "inconclusive" && !hopeless && !failed.has(test.check);
        return length < least(test) || (undecided && length < MOST_SAMPLES);
      });
    };

    let open = stillOpen(tests);
    let stoppedBy: Stop = null;
    while (open.length > 0 && !stoppedBy) {
      runner.options.signal?.throwIfAborted();
      const wanted = new Map(open.map((test) => [test, grown(evidence.samples(test).length, halts.get(test) ?? 0)]));
      const wave = await nextWave(wanted, maxCalls - evidence.calls, evidence, seating);
      stoppedBy = wave.samples.size === 0 ? "calls" : await this.#play(wave, maxCalls);
      open = stillOpen(open);
    }
    await runner.store.saveStudy(seating.study(evidence.asked.values()));
    return { judged: [...judged.values()], stoppedBy: open.length > 0 ? stoppedBy : null };
  }

  async #play({ samples, tables }: Wave, maxCalls: number): Promise<Stop> {
    const { evidence, runner, seating } = this;
    const { judge, beforeWave } = this.helpers;
    beforeWave?.(tables);
    let stop: Stop = null;
    if (!(await evidence.gather(tables))) {
      this.replayed = false;
      stop = await untilBudget(() => runner.play(seating.study(evidence.asked.values())));
      await evidence.gather(tables);
    }
    if (judge) stop ??= await untilBudget(() => evidence.label(judge, samples, maxCalls - evidence.calls));
    for (const [test, count] of samples) await evidence.read(test, count);
    return stop;
  }
}

/** Only the budget ends an audit early. Any other pause is a fault to mend, after which it resumes. */
async function untilBudget(play: () => Promise<Stop> | Promise<void>): Promise<Stop> {
  try {
    return (await play()) ?? null;
  } catch (error) {
    if (error instanceof Paused && error.reason === "budget") return "budget";
    throw error;
  }
}
