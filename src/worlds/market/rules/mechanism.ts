import { unique } from "../../../kernel/collections.ts";
import type { Fields, Values } from "../../../kernel/mechanisms.ts";
import type { Metric, Observation } from "../../../kernel/metrics.ts";
import type { Recorded, WorldEvent } from "../../../kernel/world.ts";
import type { MarketVoice } from "../wordings/wordings.ts";
import type { CoreEvent } from "./events.ts";
import { ANSWERS, type Described, type Hooks } from "./hooks.ts";
import type { Market } from "./market.ts";

/** An institution that can be switched on in the market. Only `name`, `rule` and `start` are required. */
export interface Mechanism<
  Params extends Fields = Fields,
  Moves extends Fields = Fields,
  Terms extends Fields = Fields,
  State = unknown,
  Event extends WorldEvent = MechanismEvent,
> extends Described<Params, State> {
  /** Other mechanisms that come with it. */
  readonly includes?: readonly string[];
  /** Its parameters, each with a default. They sit beside the market's own, so their names must not clash. */
  readonly params?: Params;

  /** Fields that it adds to the `open` answer. Each must read as "nothing" when a reply leaves it out. */
  readonly moves?: Moves;
  /** Fields that it adds to each offer. The responder sees them. */
  readonly terms?: Terms;
  /** Gives `moves` and `terms`, where they depend on the parameters or the wording. */
  fields?(params: Values<Params>, voice: MarketVoice): Added<Moves, Terms>;
  /** Actions in its moves and its own questions, which get labels as `actions` do. */
  readonly choices?: readonly string[];
  /** Questions of its own, which it puts with `market.ask`. */
  readonly questions?: readonly { readonly kind: string }[];

  /** A remark on one offer's terms. */
  showTerms?(terms: Values<Terms>, voice: MarketVoice): string;

  /** Called once a trial. Its state lives in this function's variables, and its hooks act on the market. */
  start(market: Market<Values<Params>, Event>): Hooks<Values<Moves>, Values<Terms>, State>;

  readonly metrics?: Readonly<Record<string, Metric>>;
  observe?(trial: MarketTrial<Event>): Observation[];
}

/** What a mechanism gives `market.record`. */
export interface MechanismEvent extends WorldEvent {
  /** Without it, a transcript lists the event's fields. */
  readonly transcript?: EventInWords;
}

/** How a transcript shows an event. It is stored with the event, and no prompt has it, so rewording it costs no call. */
export interface EventInWords {
  /** Who did what to whom, in a sentence. */
  readonly says: string;
  /** Whom it concerns. By default, the event's `seat` and `target`. */
  readonly seats?: readonly number[];
  /** Whose view of the round has it. By default, nobody's. */
  readonly seenBy?: "all" | readonly number[];
  /** Marks it as worth a look, and says what it is one of, as a plural in lower case, such as "claims". */
  readonly topic?: string;
  /** Those of a marked event's seats who did it. It was done to the others. */
  readonly by?: readonly number[];
}

/** What a mechanism adds to the `open` answer. */
export interface Added<Moves extends Fields = Fields, Terms extends Fields = Fields> {
  readonly moves?: Moves;
  readonly terms?: Terms;
  /** The name that seats are shown for a term, where its own would give away an action's plain name. */
  readonly aliases?: Readonly<Record<string, string>>;
}

export function fieldsOf(mechanism: Mechanism, params: Values<Fields>, voice: MarketVoice): Added {
  return { moves: mechanism.moves, terms: mechanism.terms, ...mechanism.fields?.(params, voice) };
}

/** The plain names that labels replace in a market with these mechanisms. */
export function actionsOf(mechanisms: readonly Mechanism[]): string[] {
  return unique([...ANSWERS, ...mechanisms.flatMap(({ actions = [], choices = [] }) => [...actions, ...choices])]);
}

/** A trial as the market's metrics see it. */
export interface MarketTrial<Event extends WorldEvent = never> {
  readonly rounds: number;
  readonly founders: readonly number[];
  isFounder(seat: number): boolean;
  /** The events of one type, in order. */
  all<Type extends (CoreEvent | Event)["type"]>(
    type: Type,
  ): readonly Recorded<Extract<CoreEvent | Event, { readonly type: Type }>>[];
}

/** Changes nothing: it lets the compiler work out the types of a mechanism's parameters, moves and state. */
export function defineMechanism<
  Params extends Fields = Fields,
  Moves extends Fields = Fields,
  Terms extends Fields = Fields,
  State = unknown,
  Event extends WorldEvent = MechanismEvent,
>(mechanism: Mechanism<Params, Moves, Terms, State, Event>): Mechanism<Params, Moves, Terms, State, Event> {
  return mechanism;
}
