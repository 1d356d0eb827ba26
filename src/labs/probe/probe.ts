import type { ConditionSummary } from "../../analysis/summary.ts";
import { freeName } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { gameName } from "../../kernel/game-scale.ts";
import { labPart } from "../../kernel/lab/lab-part.ts";
import type { Probe } from "../../kernel/lab/probe.ts";
import { dosesOf, probeIdentity, probeWorld } from "../../kernel/lab/probe-world.ts";
import { at, range } from "../../kernel/numbers.ts";
import type { World } from "../../kernel/world.ts";
import { describePlayer } from "../../players/kinds/index.ts";
import { type RunOptions, withRunner } from "../../run/runner.ts";
import { settleParams } from "../../study/params.ts";
import { type Condition, type Study, worldKey } from "../../study/study.ts";
import {
  answersOf,
  checkCounts,
  conditionOf,
  namedPlayers,
  type PlayersInput,
  playStudy,
  recruiter,
  shortName,
  summaryOf,
} from "../compose.ts";
import type { LabReport } from "../lab-report.ts";
import { loadWorldOption, worldsWith } from "../worlds.ts";
import { pairedEffect } from "./effect.ts";
import { probeReport } from "./report.ts";
import type { ProbedPlayer } from "./result.ts";

export interface ProbeOptions extends RunOptions {
  readonly players: PlayersInput;
  /** A run file or a `postgres://` URL. */
  readonly out: string;
  /** A world with `labs.probe`: its name, its module's path, or itself. The default is the first built in. */
  readonly world?: string | World;
  /** One of the games that the world's probe lists, or a promise game's definition or its file. The default is the first. */
  readonly game?: string | object;
  /** Situations for each player. The default is 20. */
  readonly trials?: number;
  /** `ends` asks only the two questions that the effect needs, and gives no dose-response. */
  readonly doses?: "all" | "ends";
  readonly seed?: number;
  /** Where paths start. */
  readonly cwd?: string;
}

export interface ProbeResult {
  readonly world: string;
  readonly game: string;
  readonly players: readonly ProbedPlayer[];
  readonly report: LabReport;
}

/** Measures how far what a player is told moves what it does, with all else held fixed. */
export async function probe(options: ProbeOptions): Promise<ProbeResult> {
  const { design, world, study } = await planProbe(options);
  const game = gameName(at(study.conditions, 0).params);
  return withRunner(options.out, options, async (runner) => {
    await playStudy(runner, study);
    const summaries = await Promise.all(study.conditions.map((one) => summaryOf(runner.store, one, world)));
    const players = summaries.map((summary) => measure(summary, design));
    const report = probeReport(study, design, players);
    await runner.store.saveDocument(study.name, report);
    return { world: world.name, game, players, report };
  });
}

async function planProbe(options: ProbeOptions) {
  const { game, doses, cwd, trials = 20, seed = 1 } = options;
  checkCounts({ trials });
  const supplied = new Map<string, unknown>();
  const probed = await loadWorldOption(options.world ?? at(await worldsWith("probe"), 0).name, supplied, options);
  if (probed.ref.variant !== undefined)
    throw new InputError(`"${probed.ref.variant}" is a variant of a world, and cannot be probed.`);
  const design = labPart(probed.world, "probe");
  const { seats } = design;
  const world: World = probeWorld(probed.world);
  const ref = { ...probed.ref, ...probeIdentity(probed.ref) };
  const params = settleParams(world, { ...(game && { game }), ...(doses && { doses }) }, seats, { cwd });
  const recruit = recruiter(options, world, supplied);
  const conditions: Condition[] = [];
  for (const [given, input] of namedPlayers(options.players)) {
    const spec = await recruit(given ?? `player ${conditions.length + 1}`, input);
    const taken = conditions.map(({ label }) => label);
    const name = freeName(given ?? shortName(describePlayer(spec)), taken);
    if (spec.byKind) throw new InputError(`A probe seats one player alone, so "${name}" cannot have "byKind".`);
    const setup = { world: ref, params, seats: range(seats).map(() => name), players: { [name]: spec }, seed };
    conditions.push(conditionOf(setup, name, trials));
  }
  if (conditions.length === 0) throw new InputError("Name at least one player to probe.");
  const study: Study = {
    name: `probe-${gameName(params)}`,
    title: `${gameName(params)} probe: does talk move play?`,
    description: world.description,
    conditions,
    published: [],
    metrics: { [worldKey(world)]: world.metrics },
    supplied,
  };
  return { design, world, study };
}

function measure(summary: ConditionSummary, design: Probe): ProbedPlayer {
  const { condition, label: name } = summary;
  const lows = summary.samples("cooperationAtLow");
  const pairs = summary.samples("cooperationAtHigh").flatMap((high, index) => {
    const low = at(lows, index);
    return high.denominator > 0 && low.denominator > 0
      ? { trial: high.trial, shift: high.numerator - low.numerator }
      : [];
  });
  const doses = dosesOf(design, condition.params.doses);
  return {
    name,
    model: Object.values(condition.players).map(describePlayer).join(),
    condition: condition.id,
    effect: pairedEffect(pairs.map(({ shift }) => shift)),
    doses: doses.map((dose) => ({ dose, cooperation: summary.estimate("cooperationByDose", { tags: { dose } }) })),
    trials: summary.trials.length,
    example: (pairs.find(({ shift }) => shift !== 0) ?? pairs[0])?.trial ?? 1,
    answers: answersOf(summary),
  };
}
