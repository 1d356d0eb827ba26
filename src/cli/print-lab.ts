import type { LabReport } from "../labs/lab-report.ts";
import { renderLabReport } from "../labs/render-report.ts";
import { labelOf } from "../store/backend.ts";
import { tell, tellNext } from "./exit.ts";
import { printJson } from "./print.ts";
import { viewStep } from "./run-steps.ts";

/** Prints a lab's conclusions, or with `json` all of its result. */
export function printLab(result: { readonly report: LabReport }, run: string, json = false, page?: string): void {
  if (json) printJson(result);
  else console.log(renderLabReport(result.report, "text", labelOf(run), page));
  tell(`The trials are in ${labelOf(run)}, as the study "${result.report.study}".`);
  tellNext(viewStep(run));
}
