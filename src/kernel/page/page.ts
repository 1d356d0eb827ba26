import type { Summary, Verdict } from "../metrics.ts";
import type { MissingEvent, Recorded, WorldEvent } from "../play.ts";
import type { Chart } from "./charts.ts";
import type { Passage, Transcript } from "./transcript.ts";

/** How the report page shows a world. Each part gives JSON, and one that is left out is replaced by a generic one. */
export interface Page<Params = unknown, Event extends WorldEvent = WorldEvent> {
  /** Charts across a study's conditions. There is at least one, and each has a finished trial. */
  overview?(conditions: readonly PageCondition<Params>[]): readonly Chart[];
  /** Charts of one condition. */
  detail?(condition: PageCondition<Params>): readonly Chart[];
  /** The condition whose charts the page opens with. By default, the first. */
  featured?(conditions: readonly PageCondition<Params>[]): PageCondition<Params> | undefined;
  transcript?(trial: PageTrial<Params, Event>): Transcript;
  /** What search looks through. */
  passages?(trial: PageTrial<Params, Event>): readonly Passage[];
}

/** For a fork's branch, `params` are those in force after the fork. */
export interface PageCondition<Params>
  extends Pick<Summary<Params>, "label" | "params" | "seats" | "estimate" | "who"> {
  readonly verdicts: readonly Verdict[];
  /** Whether the study compares the others with it. */
  readonly isBaseline: boolean;
}

/** A built-in world is also given trials in play, up to their last whole round. */
export interface PageTrial<Params, Event extends WorldEvent> {
  /** The parameters at the start. */
  readonly params: Params;
  /** In a fork's branch that changes the parameters: all of them, as they stand from this round on. */
  readonly fork?: { readonly round: number; readonly params: Params };
  /** The player's name for each seat. */
  readonly seats: readonly string[];
  readonly events: readonly Recorded<Event>[];
  /** The questions that ended without an answer. The page lists them under each round by itself. */
  readonly missing: readonly Recorded<MissingEvent>[];
}

/** The events of one type, in order. */
export function ofType<Event extends WorldEvent, Type extends Event["type"]>(events: readonly Event[], type: Type) {
  return events.filter((event): event is Extract<Event, { readonly type: Type }> => event.type === type);
}

/** The parameters in force in a round. */
export function paramsIn<Params>({ params, fork }: PageTrial<Params, WorldEvent>, round: number): Params {
  return fork && round >= fork.round ? fork.params : params;
}
