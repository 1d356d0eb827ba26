import type { ResultsOptions } from "../analysis/results.ts";
import { type Block, list, paragraph, section } from "../analysis/tables/document.ts";
import { Room } from "../analysis/tables/room.ts";
import { warningsText } from "../analysis/tables/shortlist.ts";
import { summaryOf } from "../analysis/tables/summary.ts";
import type { Results } from "../analysis/types.ts";
import { concernsLab } from "../labs/lab-report.ts";
import { renderLabReport } from "../labs/render-report.ts";
import { type Step, stepsText } from "./next-steps.ts";
import { printBlocks, summaryWidth } from "./print.ts";
import { readWithLab } from "./read-with-lab.ts";
import { reportStep, runWord, viewStep } from "./run-steps.ts";

const MOST_LINES = 60;
const MOST_OTHER_STUDIES = 3;
const FEW_CONDITIONS = 6;

type Choice = Pick<ResultsOptions, "study" | "intervals">;

/** Prints a study's results on a screen or two, or the report of the lab that played it, and then what to type next. */
export async function printSummary(location: string, { study, intervals }: Choice = {}): Promise<void> {
  const { results, lab } = await readWithLab(location, { study, intervals, effects: false });
  const flags = [...(study ? ["--study", study] : []), ...(intervals ? ["--intervals", intervals] : [])];
  const run = runWord(location);
  const steps = [...(lab ? [] : closerLooks(run, results, flags)), ...nextSteps(run, results, flags)];
  const closing = lab ? [] : unfinishedNote(results);
  const room = new Room(summaryWidth(), MOST_LINES - steps.length - 2);
  room.reserve(closing);
  if (lab) console.log(`${renderLabReport(lab, "text", run)}\n`);
  printBlocks([...(lab ? labNotes(results) : summaryOf(results, room)), ...closing], room.width);
  console.log(`\n${stepsText(steps)}`);
}

function labNotes({ warnings }: Results): Block[] {
  const aside = warnings.filter((warning) => !concernsLab(warning));
  const shown = warnings.filter(concernsLab);
  return [
    ...section("Warnings", list(shown.map(({ text }) => text))),
    paragraph(`Left out: each condition's own figures${aside.length > 0 ? `, with ${warningsText(aside)}` : ""}.`),
  ];
}

/** A run does not keep the command that began it, and a guess at its flags could pay for another study. */
function unfinishedNote({ conditions }: Results): Block[] {
  if (conditions.every(({ trials }) => trials.done >= trials.planned)) return [];
  return [paragraph("This run is unfinished. Unless it is still playing, repeat the command that began it to go on.")];
}

/** In a large study, `--full` is too much to read. */
function closerLooks(run: string, { conditions }: Results, flags: readonly string[]): Step[] {
  const [first] = conditions;
  if (!first || conditions.length <= FEW_CONDITIONS) return [];
  return [
    ["Effects", ["results", run, ...flags, "--effects"]],
    ["One condition", ["results", run, ...flags, "--condition", first.label]],
  ];
}

/** @param flags Those that chose these results. */
function nextSteps(run: string, { otherStudies, earlierConditions }: Results, flags: readonly string[]): Step[] {
  const step = (purpose: string, ...more: string[]): Step => [purpose, ["results", run, ...more]];
  return [
    step("Everything", ...flags, "--full"),
    ...(earlierConditions > 0 ? [step("Earlier conditions", ...flags, "--all")] : []),
    ...otherStudies.slice(-MOST_OTHER_STUDIES).map((name) => step("Another study", "--study", name)),
    reportStep(run),
    viewStep(run),
  ];
}
