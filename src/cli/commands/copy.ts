import { copyRun } from "../../store/copy.ts";
import { withStore } from "../../store/open.ts";
import { tell, tellNext } from "../exit.ts";
import { resultsStep } from "../run-steps.ts";

export function copy(source: string, target: string): Promise<void> {
  return withStore(source, "salvage", (from) =>
    withStore(target, "create", async (to) => {
      await copyRun(from, to);
      if (from.warning) tell(from.warning);
      tell(`Copied ${from.label} to ${to.label}.`);
      tellNext(resultsStep(target));
    }),
  );
}
