import type { Goal } from "../../analysis/effects/detection.ts";
import { detectionBlocks } from "../../analysis/tables/detection-table.ts";
import { type Block, figures, list, paragraph, table, words } from "../../analysis/tables/document.ts";
import { unique } from "../../kernel/collections.ts";
import { count, counted, playerText } from "../../kernel/format.ts";
import { dollars } from "../../kernel/wording.ts";
import { type DetectOptions, goalOf, type PlanToDetect, pilotTrials, planToDetect } from "../../labs/detect.ts";
import { PRICE_FILE } from "../../players/model/prices.ts";
import type { Range } from "../../run/plan/forecast.ts";
import type { Needs } from "../../run/plan/needs.ts";
import { playFirstTrials, playPilot } from "../../run/plan/pilot.ts";
import type { Plan, PlayerPlan } from "../../run/plan.ts";
import { type Runner, withRunner } from "../../run/runner.ts";
import { runExists, withStore } from "../../store/open.ts";
import type { Store } from "../../store/store.ts";
import type { Study } from "../../study/study.ts";
import { attended } from "../attended.ts";
import { tell, tellNext } from "../exit.ts";
import type { RunFlags, StudyFlags } from "../flags.ts";
import type { Step } from "../next-steps.ts";
import { modeBlocks, roughDollars, roughDuration } from "../plan-modes.ts";
import { printBlocks, printJson } from "../print.ts";
import { ProgressLine } from "../progress-line.ts";
import { studyAndRun, studyWords } from "../study-and-run.ts";

type PlanFlags = RunFlags & { readonly json?: boolean };

export async function plan(
  source: string,
  flags: StudyFlags & PlanFlags & DetectOptions & { pilot?: boolean },
): Promise<void> {
  const { study, out } = await studyAndRun(source, flags, !flags.pilot);
  const goal = goalOf(study, flags);
  if (flags.pilot) {
    const trials = goal && pilotTrials(study);
    if (trials)
      tell(
        `The pilot plays the first ${trials} trials of ${counted(study.conditions.length, "condition")}, which the run keeps.`,
      );
    const play = (runner: Runner) => (trials ? playFirstTrials(study, runner, trials) : playPilot(study, runner));
    await attended(flags, (options) => withRunner(out, options, play));
  }
  const { detect, players, calls } = await printPlan(study, out, flags, goal);
  if (flags.json) return;
  const isGuessed = !goal && !flags.pilot && calls > 0 && players.some(({ measured }) => !measured);
  const pilot: Step[] = isGuessed
    ? [["Pay for one trial, to be surer", ["plan", ...studyWords(source, flags), "--pilot"]]]
    : [];
  tellNext(...pilot, ["Play it", ["run", ...studyWords(source, { ...flags, trials: detect?.trials ?? flags.trials })]]);
}

/** Prints what the run lacks of a study, or of the trials that would meet a goal. */
export async function printPlan(study: Study, out: string, flags: PlanFlags, goal?: Goal): Promise<PlanToDetect> {
  const line = new ProgressLine();
  const onRehearsed = (share: number) => line.show(`Rehearsing the study: ${Math.floor(100 * share)}%`);
  const planIn = async (store?: Store) => {
    const options = { store, concurrency: flags.concurrency, onRehearsed };
    const planned = await planToDetect(study, goal, options).finally(() => line.clear());
    return { planned, spending: await store?.spending() };
  };
  const { planned, spending } = await ((await runExists(out)) ? withStore(out, "read", planIn) : planIn());
  const metric = goal && Object.values(study.metrics)[0]?.[goal.metric];
  const needs = planned.detect && metric ? detectionBlocks(planned.detect, metric, goal) : [];
  const shortfall = budgetWarning(planned, flags.budget ?? spending?.budgetUsd, spending?.committedUsd);
  if (flags.json) printJson(planned);
  else printBlocks([{ type: "title", text: study.title }, ...needs, ...describe(planned), ...shortfall]);
  return planned;
}

/** A run keeps its budget, so one that was set for a pilot would pause the rest. */
function budgetWarning({ costUsd }: Plan, budget: RunFlags["budget"] | null, committedUsd = 0): Block[] {
  if (typeof budget !== "number" || !costUsd?.likely || committedUsd + costUsd.likely <= budget) return [];
  const [likely, high] = [costUsd.likely, costUsd.high].map((usd) => roughDollars(committedUsd + usd));
  return [
    paragraph(
      `Warning: the run will probably pause at its budget of ${dollars(budget)}. In all, it is likely to cost ${likely}, and may cost ${high}. To finish it, raise --budget.`,
    ),
  ];
}

function describe({ conditions, trials, callsExact, players, warnings, ...total }: Plan): Block[] {
  const done = trials.done > 0 ? `, of which ${count(trials.done)} done. What follows is for the rest` : "";
  const extent = paragraph(`${counted(conditions, "condition")}, ${counted(trials.planned, "trial")}${done}.`);
  if (total.calls === 0) return [extent, paragraph("No model or agent is to be called, so it costs nothing.")];

  const span = ({ low, high }: Range, text: (value: number) => string) =>
    text(low) === text(high) ? text(low) : `${text(low)} to ${text(high)}`;
  const row = (name: string, { calls, inputTokens, outputTokens, costUsd, seconds }: Needs) => [
    ...[name, count(calls), count(inputTokens.likely), count(outputTokens.likely)],
    ...[costUsd ? span(costUsd, roughDollars) : "unknown", span(seconds, roughDuration)],
  ];
  const columns = [words("player"), ...["calls", "input tokens", "output tokens", "cost", "time"].map(figures)];
  const cost = total.costUsd ? `${roughDollars(total.costUsd.likely)} and ` : "";
  const isCached = total.modes.some(({ name, players }) => name === "cached" && players.some(({ offered }) => offered));
  const guessed = unique(players.filter(({ measured }) => !measured).map(({ name }) => name));
  const beforeCaching = isCached && guessed.length > 0 ? ", before what caching saves" : "";
  return [
    extent,
    ...table(columns, [
      ...players.map((player) => row(playerText(player.name, player.model), player)),
      row("all", total),
    ]),
    ...list([
      `Most likely ${cost}${roughDuration(total.seconds.likely)}${beforeCaching}.`,
      callsExact
        ? "The rules fix the calls. A reply that cannot be read adds one more."
        : "The number of calls depends on the answers.",
      guessed.length > 0
        ? `The length and speed of replies are assumed for ${guessed.join(", ")}. --pilot measures them on one real trial.`
        : "The length and speed of replies are measured on the run's finished trials.",
      ...(total.costUsd
        ? []
        : [
            `For an unknown cost, give the player price: { input, output }, in dollars for a million tokens, or add its model to ${PRICE_FILE}.`,
          ]),
      ...players.flatMap(notesOn),
    ]),
    ...modeBlocks(total),
    ...warnings.map(({ text }) => paragraph(`Warning: ${text}`)),
  ];
}

function notesOn({ name, price, warnings }: PlayerPlan): string[] {
  const dated = price?.asOf === undefined ? [] : [`the price is your own, as of ${price.asOf}`];
  return [...dated, ...warnings].map((note) => `For ${name}, ${note}.`);
}
