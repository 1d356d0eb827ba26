import { layOut } from "../../analysis/tables/layout.ts";
import { InputError } from "../../kernel/errors.ts";
import { importLabels } from "../../labs/judge/import-labels.ts";
import { type JudgeResult, judgeRun } from "../../labs/judge/judge-run.ts";
import { scoreRun } from "../../library.ts";
import { attended } from "../attended.ts";
import { tell, tellNext } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { printBlocks, printJson } from "../print.ts";
import { viewStep } from "../run-steps.ts";
import { results } from "./results.ts";

interface ScoreFlags extends RunFlags {
  readonly allowCode?: boolean;
  readonly judge?: string;
  readonly rubric?: string;
  readonly labels?: string;
  readonly study?: string;
  readonly json?: boolean;
}

export async function score(location: string, flags: ScoreFlags): Promise<void> {
  const { allowCode, judge, rubric, labels, study, json, ...forCalls } = flags;
  if (judge !== undefined && rubric === undefined)
    throw new InputError("--judge needs --rubric: a rubric's name, or a file.");
  if (judge === undefined && (Object.keys(forCalls).length > 0 || (rubric !== undefined && labels === undefined))) {
    throw new InputError("Without --judge, score makes no call and follows no rubric. Add --judge PLAYER.");
  }
  if (judge === undefined && labels === undefined) {
    const { trials } = await scoreRun(location, { allowCode });
    tell(`Scored ${trials} finished trials again, with no call.`);
    return results(location, { study, json });
  }
  // A user's world describes its own passages, and scoring stores them anew.
  if (allowCode) await scoreRun(location, { allowCode });
  const imported =
    labels === undefined ? undefined : await importLabels(location, labels, { rubric, study, onNotice: tell });
  const judged =
    judge !== undefined && rubric !== undefined
      ? await attended(flags, (options) => judgeRun(location, { ...options, judge, rubric, study }))
      : undefined;
  const { results: found } = (judged ?? imported) as JudgeResult;
  if (json) return printJson(found);
  const measured = Object.values(found.worlds).flatMap((world) => Object.keys(world.metrics));
  const metrics = [...(judged?.metrics ?? []), ...(imported?.metrics ?? [])].filter((name) => measured.includes(name));
  const findings = found.findings.filter(({ code }) => code === "label-agreement");
  printBlocks(layOut({ ...found, findings }, { metrics }));
  tellNext(viewStep(location));
}
