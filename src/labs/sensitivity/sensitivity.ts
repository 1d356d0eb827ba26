import type { ConditionSummary } from "../../analysis/summary.ts";
import { unique } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { counted } from "../../kernel/format.ts";
import { at } from "../../kernel/numbers.ts";
import { dollars } from "../../kernel/wording.ts";
import type { World } from "../../kernel/world.ts";
import { type Plan, planStudy } from "../../run/plan.ts";
import { type RunOptions, withRunner } from "../../run/runner.ts";
import { loadStudyFor } from "../../run/study-for-run.ts";
import type { StudyInput } from "../../study/input.ts";
import type { LoadOptions } from "../../study/load.ts";
import { resolveWorld } from "../../study/resolve-world.ts";
import { knownName } from "../../study/respell.ts";
import { playStudy, summaryOf } from "../compose.ts";
import type { LabReport } from "../lab-report.ts";
import { assess } from "./assess.ts";
import { type Design, designOf, studyOf, type Variant } from "./design.ts";
import { sensitivityReport } from "./report.ts";
import type { Assessment } from "./result.ts";

const DEFAULT_MARGIN = 0.1;

export interface SensitivityOptions extends RunOptions, LoadOptions {
  /** A file, a preset's name, or an object. */
  readonly study: string | StudyInput;
  /** A run file or a `postgres://` URL. The study's own trials in it are not played again. */
  readonly out: string;
  /** The metrics to judge, with the findings about them. By default, the headline metrics and every finding. */
  readonly metric?: string | readonly string[];
  /** How far a figure may move and still hold, as a share of its scale. The default, 0.1, is 10 points of a rate. */
  readonly margin?: number;
  /** Names or files, to try in place of the shipped wordings. */
  readonly wordings?: readonly string[];
}

export interface SensitivityResult extends Assessment {
  readonly report: LabReport;
}

/** Says whether a study's figures and findings survive other wordings, labels and orders. Called again, it resumes. */
export async function sensitivity(options: SensitivityOptions): Promise<SensitivityResult> {
  const setup = await prepareSensitivity(options);
  const { world, design, study } = setup;
  return withRunner(options.out, options, async (runner) => {
    const { store } = runner;
    const plan = await planStudy(study, { store });
    for (const notice of [extentOf(design, plan), ...plan.warnings.map(({ text }) => text)]) options.onNotice?.(notice);
    await playStudy(runner, study);

    const played = new Map<Variant, ConditionSummary[]>();
    for (const variant of design.variants) {
      played.set(variant, await Promise.all(variant.conditions.map((each) => summaryOf(store, each, world))));
    }
    const assessment = assess(setup, (variant) => played.get(variant) ?? []);
    const report = sensitivityReport(study, world.metrics, assessment);
    await store.saveDocument(study.name, report);
    return { ...assessment, report };
  });
}

/** Checks the options and lays out the variants, with no call. */
export async function prepareSensitivity(options: SensitivityOptions) {
  const { out, wordings, cwd, margin = DEFAULT_MARGIN } = options;
  if (!(margin > 0 && margin < 1)) {
    throw new InputError(`"margin" must lie between 0 and 1, as in 0.05 for 5 points of a rate, and is ${margin}.`);
  }
  const source = await loadStudyFor(out, options.study, options);
  const world = await resolveWorld(at(source.conditions, 0).world, source.supplied);
  const design = designOf(source, world, wordings, cwd);
  return { source, world, design, study: studyOf(design, source), chosen: chooseMetrics(world, options), margin };
}

function chooseMetrics({ metrics }: World, { metric = [] }: SensitivityOptions): string[] {
  const chosen = [metric].flat().map((written) => {
    const name = knownName("metric", written, Object.keys(metrics));
    if (metrics[name]?.splitOnly)
      throw new InputError(`"${name}" has figures only by tag, and none to judge as a whole.`);
    return name;
  });
  return unique(chosen);
}

function extentOf({ variants }: Design, { trials, calls, callsExact, costUsd }: Plan): string {
  const stored = trials.done > 0 ? `, of which the run holds ${trials.done}` : "";
  const extent = `${counted(variants.length, "variant")} of the study take ${counted(trials.planned, "trial")}${stored}.`;
  const cost = costUsd ? `for about ${dollars(costUsd.likely)}` : "at an unknown price";
  return calls === 0
    ? `${extent} No call is needed.`
    : `${extent} That leaves ${callsExact ? "" : "about "}${counted(calls, "call")}, ${cost}.`;
}
