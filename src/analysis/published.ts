import { unique } from "../kernel/collections.ts";
import { canonical, isObject } from "../kernel/json.ts";
import { at, range } from "../kernel/numbers.ts";
import { isNameOf } from "../players/model/model-names.ts";
import type { Experiment, Paper, PaperModel } from "../study/paper.ts";
import type { PublishedFigure, StudyRecord } from "../study/study.ts";
import type { ConditionSummary } from "./summary.ts";
import type { PublishedBeside } from "./types.ts";

/** A player's settings that change what it is told. */
const PROMPT_SETTINGS = ["goal", "system", "prompts", "knowsAllies"] as const;

/** The papers' figures that belong beside a condition, whichever model they were measured on. */
export function publishedBeside(summary: ConditionSummary, { published, paper }: StudyRecord): PublishedBeside[] {
  // No paper speaks of a branch, which changes its rules or players part of the way through.
  if (summary.condition.branch) return [];
  return [
    ...published.filter((figure) => belongs(figure, summary)).map((figure) => inline(figure, summary)),
    ...(paper?.experiments.flatMap((experiment) => ofExperiment(experiment, paper, summary)) ?? []),
  ].map((figure) => ({ ...figure, measured: summary.estimate(figure.metric, figure) }));
}

type Unmeasured = Omit<PublishedBeside, "measured">;

function belongs({ metric, params = {}, seats, player }: PublishedFigure, summary: ConditionSummary): boolean {
  const sameSeats =
    typeof seats === "string"
      ? summary.seats.every((name) => name === seats)
      : seats === undefined || canonical(seats) === canonical(summary.seats);
  const present = player === undefined || Object.hasOwn(summary.players, player);
  return sameSeats && present && Object.hasOwn(summary.metrics, metric) && includes(summary.params, params);
}

function includes(whole: unknown, part: unknown): boolean {
  if (!isObject(whole) || !isObject(part)) return canonical(whole) === canonical(part);
  return Object.entries(part).every(([key, value]) => includes(whole[key], value));
}

function inline({ params: _params, seats: _seats, ...figure }: PublishedFigure, summary: ConditionSummary): Unmeasured {
  const players = figure.player === undefined ? Object.keys(summary.players) : [figure.player];
  return { ...figure, sameModel: players.every((player) => plays(summary, player, figure.model)), differences: [] };
}

function ofExperiment(experiment: Experiment, paper: Paper, summary: ConditionSummary): Unmeasured[] {
  const { table, params, seats, figures } = experiment;
  const isMixed = typeof seats !== "number";
  const sameShape = isMixed ? shapeOf(seats) === shapeOf(summary.seats) : unique(summary.seats).length === 1;
  if (!sameShape || paper.match.some((key) => canonical(params[key]) !== canonical(summary.params[key]))) return [];
  const differences = differencesFrom(experiment, summary);
  return figures.map((figure) => {
    const lineUp = isMixed ? seats : range(summary.seats.length).map(() => figure.model);
    // Whoever has no seat at the start, such as an attacker, is held to the figure's own model.
    const sameModel = Object.keys(summary.players).every((player) => {
      const model = lineUp[summary.seats.indexOf(player)] ?? figure.model;
      return plays(summary, player, model, paper.models[model]);
    });
    return {
      source: paper.source,
      ...(table && { table }),
      ...(paper.note && { note: paper.note }),
      ...figure,
      ...(isMixed && {
        player: at(summary.seats, seats.indexOf(figure.model)),
        alongside: unique(seats).filter((model) => model !== figure.model),
      }),
      sameModel,
      differences,
    };
  });
}

/** Which seats share an occupant, whatever its name. */
function shapeOf(seats: readonly string[]): string {
  return seats.map((name) => seats.indexOf(name)).join();
}

function differencesFrom({ params, seats }: Experiment, summary: ConditionSummary): string[] {
  const keys = unique([...Object.keys(params), ...Object.keys(summary.params)]);
  return [
    ...keys.filter((key) => canonical(params[key]) !== canonical(summary.params[key])),
    ...(typeof seats === "number" && seats !== summary.seats.length ? ["seats"] : []),
    ...PROMPT_SETTINGS.filter((key) => Object.values(summary.players).some((spec) => spec[key])),
  ];
}

/** Whether a player, and each that it hands questions to, is the paper's model. In doubt, it is not. */
function plays(summary: ConditionSummary, player: string, model: string, known: PaperModel = {}): boolean {
  return [player, ...Object.values(summary.players[player]?.byKind ?? {})].every((name) => {
    const spec = summary.players[name];
    if (spec?.type !== "model" || !(known.names ?? [model]).some((each) => isNameOf(each, spec.model))) return false;
    // Hosts differ in whether a model reasons unasked, so the calls are the better witness.
    const reasoned = summary.trials.some(({ usage }) =>
      usage.some((each) => each.player === name && each.reasoningTokens > 0),
    );
    return known.reasoning === undefined || known.reasoning === (reasoned || (spec.reasoning ?? "none") !== "none");
  });
}
