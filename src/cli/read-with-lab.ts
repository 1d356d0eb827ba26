import { type ResultsOptions, readResults } from "../analysis/results.ts";
import type { Results } from "../analysis/types.ts";
import { isLabReport, type LabReport } from "../labs/lab-report.ts";
import { withStore } from "../store/open.ts";

/** A study's results, and the report of the lab that played it. A report cannot be given with strict intervals. */
export function readWithLab(location: string, options: ResultsOptions): Promise<{ results: Results; lab?: LabReport }> {
  return withStore(location, "read", async (store) => {
    const results = await readResults(store, options);
    const document = (await store.documents()).get(results.study.name);
    return isLabReport(document) && options.intervals !== "strict" ? { results, lab: document } : { results };
  });
}
