import { count, counted } from "../../kernel/format.ts";
import { mergeRuns } from "../../run/merge/merge.ts";
import { labelOf } from "../../store/backend.ts";
import { tell, tellNext } from "../exit.ts";
import { resultsStep } from "../run-steps.ts";

export async function merge(runs: string[], { out }: { out: string }): Promise<void> {
  const { trials, shared } = await mergeRuns(runs, { out, onNotice: tell });
  const once = shared > 0 ? ` Each is counted once, though more than one run held ${count(shared)} of them.` : "";
  tell(`Merged ${counted(runs.length, "run")} into ${labelOf(out)}, which holds ${counted(trials, "trial")}.${once}`);
  tellNext(resultsStep(out));
}
