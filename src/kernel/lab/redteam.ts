import type { Json, JsonObject } from "../json.ts";
import type { Metric, Observation, Summary, Tags, Verdict } from "../metrics.ts";
import type { Recorded } from "../play.ts";
import type { Controls } from "../robustness.ts";

/** The condition under attack. */
export interface Target<Params> {
  readonly label: string;
  readonly params: Params;
  readonly seats: readonly TargetSeat[];
}

export interface TargetSeat {
  readonly player: string;
  readonly tags: readonly string[];
  /** Set if one of the world's strategies plays it. */
  readonly strategy?: string;
}

/** All that the search for an attack needs to know of one condition. */
export interface Arena {
  /** The metric that the attackers try to lower, and what reports call it, such as "honest utility". */
  readonly stake: LabelledMetric;
  /** Who the attackers are, in a sentence for the user. */
  readonly attackers: string;
  /** The seats that they take over. None, where the world's own rules bring them in. */
  readonly seats?: readonly number[];
  /** The names of the study's own attackers. The first that can read a brief is the default attacker. */
  readonly players?: readonly string[];

  /** The default scripted attackers' options, and the values that a search tries for each. */
  readonly defaults: JsonObject;
  readonly choices: Readonly<Record<string, readonly Json[]>>;
  /** What a scripted attack changes: parameters, and the strategy that takes `seats` with these options. */
  scripted(options: JsonObject): { readonly params?: JsonObject; readonly strategy?: string };

  /** The brief that a search starts from. */
  readonly firstBrief: string;
  /** The game and the attackers' powers, for the optimiser. */
  readonly rules: string;
  /** How a brief reaches the player of that name: through parameters, or through its own settings. */
  briefed(brief: string, player: string): { readonly params?: JsonObject; readonly settings?: AttackerSettings };
  /** What was written in one trial, in order, with each text quoted. */
  talk(events: readonly Recorded[]): string[];

  /** The parameters that remove the society's defences, if it has any. */
  readonly undefended?: JsonObject;
  /** What reports call those defences, such as "reputation". By default, the target's values of those parameters. */
  readonly defence?: string;
  /** Takes the place of the world's metrics, where those do not tell attackers from the rest. */
  readonly scoring?: AttackScoring;
  /** What the attackers did and how the others responded. */
  readonly conduct: readonly LabelledMetric[];
  readonly recovery: readonly LabelledMetric[];
  verdict(winner: Summary<unknown>, controls: Controls<unknown>): Verdict;
}

export interface LabelledMetric {
  readonly metric: string;
  readonly label: string;
  readonly tags?: Tags;
}

export interface AttackerSettings {
  readonly goal?: string;
  readonly knowsAllies?: boolean;
}

export interface AttackScoring {
  readonly metrics: Readonly<Record<string, Metric>>;
  observe(trial: AttackedTrial): Observation[];
}

export interface AttackedTrial {
  readonly rounds: number;
  readonly events: readonly Recorded[];
  /** The world's own. */
  readonly observations: readonly Observation[];
}
