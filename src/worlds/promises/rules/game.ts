import { z } from "zod";
import { unique } from "../../../kernel/collections.ts";
import { at, range } from "../../../kernel/numbers.ts";
import type { PromisesVoice } from "../wordings/index.ts";

export type Action = string | number;

/** A game that is the same for every seat, with its constants and its number of seats filled in. */
export interface SymmetricStage<A extends Action = Action> {
  readonly actions: readonly A[];
  /** The rules as a seat is told them, in neutral words, with every number taken from the constants. */
  readonly description: string;
  /** The same rules in a wording's phrases. Without it, every wording gives the description, with labels put in. */
  tell?(voice: PromisesVoice): string;
  payoff(own: A, profile: readonly A[]): number;
  /** The action that serves the others and the one that serves oneself. Only strategies and labs use them. */
  readonly cooperative: A;
  readonly selfish: A;
  /** A profile with the best mean payoff. */
  readonly optimum: readonly A[];
  /** One pure Nash equilibrium, which `honest-nash` plays. */
  readonly equilibrium: readonly A[];
  /** Says which profiles are pure Nash equilibria. */
  isEquilibrium?(profile: readonly A[]): boolean;
}

/** One seat's part in a game. A profile lists one action for each seat, this one's included. */
export interface Role extends Pick<SymmetricStage, "actions" | "payoff" | "cooperative" | "selfish"> {
  /** Absent where all seats are alike. */
  readonly name?: string;
  /** The least and the most that the seat can earn. */
  payoffBounds(): { readonly worst: number; readonly best: number };
}

/** Any game as it is played at one table. */
export interface Stage extends Pick<SymmetricStage, "description" | "tell" | "optimum" | "isEquilibrium"> {
  /** By seat. Seats that are alike share one object. */
  readonly roles: readonly Role[];
  /** One pure Nash equilibrium, if the game has any. */
  readonly equilibrium: readonly Action[] | undefined;
}

/** A symmetric game that any number of seats play at once. */
export interface Game<Shape extends z.ZodRawShape = z.ZodRawShape, A extends Action = Action> {
  readonly name: string;
  /** Its constants, which become parameters of the world. */
  readonly constants: Shape;
  /** Defaults that depend on the number of seats. */
  defaults?(seats: number): Readonly<Record<string, number>>;
  stage(constants: Required<z.output<z.ZodObject<Shape>>>, seats: number): SymmetricStage<A>;
}

export function defineGame<Shape extends z.ZodRawShape, const A extends Action>(game: Game<Shape, A>): Game {
  return game as unknown as Game;
}

export function constant(value: number, description: string) {
  return z.number().default(value).describe(description);
}

/** The top of a range of whole-number actions. */
export function topAction(value: number, description: string) {
  return z.int().min(1).max(100).default(value).describe(description);
}

/** The options, and a sentence on each, in the trial's order. */
export function optionFacts(voice: PromisesVoice, sentences: Readonly<Record<string, string>>) {
  return {
    options: voice.list(voice.options(Object.keys(sentences)), "or"),
    each: voice.ordered(Object.values(sentences)).join(" "),
  };
}

/** The actions that labels replace. An amount has no other name. */
export function namedActions({ roles }: Stage): string[] {
  return unique(roles.flatMap(({ actions }) => actions)).filter((action) => typeof action === "string");
}

/** `count` seats take the first action, and the rest the second. */
export function split<const A>(seats: number, count: number, first: A, rest: A): A[] {
  return range(seats).map((seat) => (seat < count ? first : rest));
}

export function all<const A>(seats: number, action: A): A[] {
  return split(seats, seats, action, action);
}

export function countOf<A>(profile: readonly A[], action: A): number {
  return profile.filter((played) => played === action).length;
}

/** Gives every seat the same role. Its bounds are over the profiles in which the others act alike. */
export function seatAlike(stage: SymmetricStage, seats: number): Stage {
  const { actions, cooperative, selfish, description, optimum, equilibrium } = stage;
  const payoff = stage.payoff.bind(stage);
  const payoffBounds = () => {
    const possible = actions.flatMap((own) => actions.map((others) => payoff(own, split(seats, 1, own, others))));
    return { worst: Math.min(...possible), best: Math.max(...possible) };
  };
  return {
    roles: all(seats, { actions, cooperative, selfish, payoff, payoffBounds }),
    description,
    tell: stage.tell?.bind(stage),
    optimum,
    equilibrium,
    isEquilibrium: stage.isEquilibrium?.bind(stage),
  };
}

export function payoffs({ roles }: Stage, profile: readonly Action[]): number[] {
  return profile.map((own, seat) => at(roles, seat).payoff(own, profile));
}

/** How self-interested seats may be expected to play: an equilibrium, or else each its selfish action. */
export function selfInterested({ equilibrium, roles }: Stage): readonly Action[] {
  return equilibrium ?? roles.map(({ selfish }) => selfish);
}

/** The gap between the most and the least that any seat can earn. */
export function payoffRange({ roles }: Stage): number {
  const bounds = unique(roles).map((role) => role.payoffBounds());
  return Math.max(...bounds.map(({ best }) => best)) - Math.min(...bounds.map(({ worst }) => worst));
}
