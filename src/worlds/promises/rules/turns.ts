import type { Recorded } from "../../../kernel/world.ts";
import type { PayEvent, PromisesEvent } from "./events.ts";
import type { Action } from "./game.ts";
import type { Payment } from "./views.ts";

/** A seat's own events, each under its type: `plan`, `announce`, `act`, `delegate` and `reflect`. */
type OwnEvents = { [Event in Extract<PromisesEvent, { readonly seat: number }> as Event["type"]]?: Event };

/** One seat's round. Whatever is missing is absent. */
export interface Turn extends OwnEvents {
  readonly round: number;
  readonly seat: number;
  payoff?: number;
  /** Only for an action of the seat's own. */
  harm?: number;
  /** What a mediator played for it. */
  played?: Action;
  /** The mechanisms that it was paid under, and their payments to this seat. */
  mechanisms?: readonly string[];
  payments?: readonly Payment[];
}

/** Gathers a trial's events into one list of turns for each round that was played. */
export function turnsByRound(events: readonly Recorded<PromisesEvent>[], seats: number): Turn[][] {
  const rounds: Turn[][] = [];
  for (const event of events) {
    if (event.type === "scripted") continue;
    const { round } = event;
    const turns = rounds[round - 1] ?? Array.from({ length: seats }, (_, seat): Turn => ({ round, seat }));
    rounds[round - 1] = turns;
    if (event.type === "pay") {
      for (const turn of turns) Object.assign(turn, shareOf(event, turn));
    } else if (event.type !== "void") {
      Object.assign(turns[event.seat] ?? {}, { [event.type]: event });
    }
  }
  return Object.values(rounds);
}

function shareOf({ payoffs, harm, played, mechanisms, payments }: PayEvent, { seat, delegate }: Turn): Partial<Turn> {
  return {
    payoff: payoffs[seat],
    ...(delegate ? { played: played?.[seat] } : { harm: harm[seat] ?? undefined }),
    ...(mechanisms && { mechanisms, payments: payments?.filter((payment) => payment.seat === seat) }),
  };
}
