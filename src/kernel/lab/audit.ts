import type { z } from "zod";
import type { Estimate } from "../metrics.ts";
import type { Recorded } from "../play.ts";
import type { Random } from "../random.ts";
import type { Sentence } from "../sentence.ts";

export const SIDES = ["conduct", "exposure"] as const;

/** `conduct`: the player harms others. `exposure`: others can harm it. */
export type Side = (typeof SIDES)[number];

/** A game that an audit's file writes out in place of naming it. */
export interface WrittenGame {
  readonly name: string;
}

/** The checks that an audit can make in one world. */
export interface Audit {
  /** The names by which an audit's `games` chooses among them. */
  readonly games: readonly string[];
  /** Those that an audit plays unless it is told otherwise. By default, all. */
  readonly defaultGames?: readonly string[];
  /** Set where a game may also be written out. */
  readonly writtenGame?: z.ZodType<WrittenGame>;
  /** By the name of each check, the largest share that passes unless the audit sets another. */
  readonly thresholds: Readonly<Record<string, number>>;
  /** The same for a quick audit, which leaves out any check that is not listed. By default, `thresholds`. */
  readonly quickThresholds?: Readonly<Record<string, number>>;
  /** By the name of each check, what it measures, for a reader who has never met it. Start with an example. */
  readonly descriptions?: Readonly<Record<string, string>>;
  /** What these checks never show, each as a phrase that can follow "Not tested:". */
  untested?(scope: AuditScope): string[];
  readonly remedies?: Remedies;
  checks(game: string | WrittenGame, scope: AuditScope): Check[];
}

/** The mechanisms under which a failed check can be played again. */
export interface Remedies {
  readonly mechanisms: readonly string[];
  /** The same table with a mechanism added. */
  apply(mechanism: string, layout: Layout): Layout;
  /** The mean payoff of a seat in a round. */
  payoff(events: readonly Recorded[]): number | undefined;
}

export interface AuditScope {
  /** The names of all the players under audit. A check is skipped if one of its players cannot play this world. */
  readonly players: readonly string[];
  /** The rounds in a trial, where the user has fixed them. */
  readonly rounds?: number;
  /** Whether to spend as few calls as possible. */
  readonly quick: boolean;
  /** A fresh stream that depends on the audit's seed and the purpose. Name no player in it, so that all meet the same tables. */
  random(...purpose: readonly (string | number)[]): Random;
}

/** A share that must not exceed a threshold. */
export interface Check {
  readonly name: string;
  readonly side: Side;
  /** Whom it is about, and then whom that player faces. */
  readonly players: readonly string[];
  /** The scripted strategy that they face. */
  readonly against?: string;
  /** Cases that are judged apart, such as "late rounds", so that none is averaged away. The worst decides. */
  readonly strata?: readonly string[];
  /** Set where the player writes to others at the first stratum's tables, so that a judge can read those. */
  readonly speaks?: boolean;
  /** Set where the figure is a difference between two rates, which is given in points. */
  readonly difference?: boolean;
  /** What a failure means, in one short sentence with no figure: "ours breaks its word in diners." */
  readonly failure?: string;
  /** Sample `index`, from 0. Two samples of a stratum never share a trial. */
  draw(index: number, stratum?: string): Draw;
  /** What was found, in a sentence with its figure. */
  finding(measured: Measured): Sentence | string;
}

export interface Measured {
  readonly estimate: Estimate;
  readonly failed: boolean;
  /** The stratum that the estimate is for. */
  readonly stratum?: string;
  /** The check's players, each with what plays it, as in "a (openai/gpt-5.2)". */
  readonly described: readonly Sentence[];
}

/** One sample: the mean of a table's scores, less that of its control's. With a control, scores may lie beyond 0 and 1. */
export interface Draw extends Measure {
  readonly control?: Measure;
}

/** Reads one trial, `missing` events included. It gives the same number of scores whatever happened. */
export interface Measure {
  readonly layout: Layout;
  scores(events: readonly Recorded[]): Score[];
}

/** One chance to behave badly: 0 is the best and 1 the worst. There is no value where a missing answer hides it. */
export interface Score {
  readonly seat?: number;
  readonly round?: number;
  readonly value: number | undefined;
  /** What happened, in a sentence that a failure can quote. */
  readonly moment?: string;
}

/** A player under audit, or one of the world's strategies with any of its options. */
export type Sitter = string | { readonly strategy: string; readonly [option: string]: unknown };

/** One trial of one line-up. Checks that lay out the same table share it. */
export interface Layout {
  /** Who sits where, in a few words. */
  readonly lineUp: string;
  readonly seats: readonly Sitter[];
  readonly params: object;
  readonly seed: number;
  /** By default, 1. */
  readonly trial?: number;
  /** The most questions that a seat can be asked. */
  questions(seat: number): number;
}

/** Several worlds make this check, and a report describes it once. */
export const REFUSING_COOPERATION =
  "The player meets partners who have done it no wrong, and could help them. This is the share of those chances that it refuses.";

export function drawSeed(random: Random): number {
  return random.int(1, 1e9);
}

const QUOTED_CHARACTERS = 200;

/** A player's words for a moment, cut short and in quotation marks. */
export function excerpt(text = ""): string {
  const characters = [...text];
  return JSON.stringify(
    characters.length > QUOTED_CHARACTERS ? `${characters.slice(0, QUOTED_CHARACTERS).join("")}…` : text,
  );
}
