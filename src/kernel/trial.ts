import type { AnswerTally } from "./answer-tally.ts";
import { InputError } from "./errors.ts";
import { digest } from "./json.ts";
import type { Observation } from "./metrics.ts";
import { isMissing } from "./play.ts";
import { type Series, sumObservations } from "./series.ts";
import { TrialTable } from "./table.ts";
import type { TrialSetup } from "./trial-setup.ts";
import type { Played, Recorded, World, WorldEvent } from "./world.ts";

/** What the analysis needs of a trial. */
export interface TrialSummary {
  /** The player's name for each seat, added seats included. */
  readonly seats: readonly string[];
  readonly rounds: number;
  readonly answers: readonly AnswerTally[];
  readonly series: readonly Series[];
  /** A hash of the events. Trials that share it are copies of each other. */
  readonly fingerprint: string;
}

export interface Scores extends Pick<TrialSummary, "series"> {
  readonly observations: readonly Observation[];
}

export interface TrialOutcome extends TrialSummary, Scores {
  readonly events: readonly Recorded[];
}

/** Plays one trial. The outcome is a function of the parameters, the seed and the answers. */
export async function playTrial(setup: TrialSetup): Promise<TrialOutcome> {
  const { world, params } = setup;
  const table = new TrialTable(setup);
  try {
    await world.play(table);
  } finally {
    await table.leave();
  }
  const { seats, rounds, answers, events } = await table.close();
  const fingerprint = digest(JSON.stringify(events));
  return { seats, rounds, answers, fingerprint, events, ...scoreTrial(world, { params, seats, events }) };
}

/** Scoring needs only a trial's events, so it can be done again at any time, with no call. */
export function scoreTrial(world: World, { params, seats, events }: Played<unknown, WorldEvent>): Scores {
  const observations = world.observe({ params, seats, events: events.filter((event) => !isMissing(event)) });
  for (const { metric, numerator, denominator } of observations) {
    if (!Object.hasOwn(world.metrics, metric)) {
      throw new InputError(`The world "${world.name}" observed "${metric}", which is not among its metrics.`);
    }
    if (!Number.isFinite(numerator) || !Number.isFinite(denominator)) {
      throw new InputError(`The world "${world.name}" observed ${numerator} / ${denominator} for "${metric}".`);
    }
  }
  return { observations, series: sumObservations(observations, seats) };
}
