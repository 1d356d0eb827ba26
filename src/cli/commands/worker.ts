import { work } from "../../run/queue/worker.ts";
import { attended } from "../attended.ts";
import { tell, tellNext } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { resultsStep } from "../run-steps.ts";

export async function worker(url: string, flags: RunFlags & { allowCode?: boolean; stay?: boolean }): Promise<void> {
  await attended(flags, (options) => work(url, { ...flags, ...options }));
  tell("No trials are left.");
  tellNext(resultsStep(url));
}
