import { asksForBatches } from "../../run/batches/work.ts";
import { warnOfCopies } from "../../run/plan/copies.ts";
import type { Progress } from "../../run/progress.ts";
import { type Runner, withRunner } from "../../run/runner.ts";
import { isBuiltIn, type Study } from "../../study/study.ts";
import { attended } from "../attended.ts";
import type { RunFlags, StudyFlags } from "../flags.ts";
import { limitHeapGrowth } from "../heap.ts";
import { studyAndRun } from "../study-and-run.ts";

// The analysis is not needed for the first request, and so loads while the replies are awaited.
const loadSummary = () => import("../print-summary.ts");

export async function run(source: string, flags: StudyFlags & RunFlags & { queueOnly?: boolean }): Promise<void> {
  const { study, out } = await studyAndRun(source, flags);
  limitHeapGrowth({ isBatched: study.conditions.some(asksForBatches) });
  await attended(flags, (options) => {
    const onProgress = (progress: Progress) => {
      options.onProgress?.(progress);
      if (progress.calls > 0) loadSummary().catch(() => {});
    };
    return withRunner(out, { ...options, onProgress, queueOnly: flags.queueOnly }, (runner) => play(study, runner));
  });
  await (await loadSummary()).printSummary(out);
}

async function play(study: Study, runner: Runner): Promise<unknown> {
  await warnOfCopies(study, runner);
  if (study.conditions.every(({ world }) => isBuiltIn(world))) return runner.play(study);
  const { withConclusions } = await import("../../analysis/conclusions/store.ts");
  return withConclusions(runner.store, study, () => runner.play(study));
}
