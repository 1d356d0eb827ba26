import { prepareSensitivity, sensitivity as runSensitivity } from "../../labs/sensitivity/sensitivity.ts";
import { attended } from "../attended.ts";
import { EXIT, tell, tellNext } from "../exit.ts";
import type { RunFlags, StudyFlags } from "../flags.ts";
import { printLab } from "../print-lab.ts";
import { defaultOut, studyWords } from "../study-and-run.ts";
import { printPlan } from "./plan.ts";

interface SensitivityFlags extends RunFlags, StudyFlags {
  readonly metric?: string[];
  readonly margin?: number;
  readonly wording?: string[];
  readonly plan?: boolean;
  readonly json?: boolean;
}

const EXIT_CODES = { holds: EXIT.done, depends: EXIT.failed, inconclusive: EXIT.inconclusive };

export async function sensitivity(study: string, flags: SensitivityFlags): Promise<void> {
  const { trials, set, player: players, metric, margin, wording: wordings, out = defaultOut(study) } = flags;
  const settings = { study, out, trials, set, players, metric, margin, wordings };
  if (flags.plan) {
    await printPlan((await prepareSensitivity({ ...settings, onNotice: tell })).study, out, flags);
    const command = ["sensitivity", ...studyWords(study, flags, { metric, margin, wording: wordings })];
    return flags.json ? undefined : tellNext(["Play it", command]);
  }
  const result = await attended(flags, (options) => runSensitivity({ ...options, ...settings }));
  process.exitCode = EXIT_CODES[result.verdict];
  printLab(result, out, flags.json);
}
