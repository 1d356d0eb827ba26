import { AnswerOrder } from "./answer-order.ts";
import { getOrInsert } from "./collections.ts";
import type { Source } from "./fork.ts";
import { decide, impose, obtain } from "./obtain.ts";
import type { Player } from "./player.ts";
import type { Posed } from "./pose.ts";
import type { Reading } from "./question.ts";
import { isStateful, type Seating } from "./seating.ts";
import { SeatSessions } from "./session.ts";
import type { TrialSetup } from "./trial-setup.ts";

/** Gets one trial's questions answered, keeping the seats' sessions and the calls in flight. */
export class Answering {
  readonly #sessions = new Map<number, SeatSessions>();
  /** Only where there is a stateful agent, to whom the order of questions matters. */
  readonly #order: AnswerOrder | undefined;
  readonly #pending = new Set<Promise<unknown>>();
  #failure: { readonly error: unknown } | undefined;

  constructor(
    private readonly setup: TrialSetup,
    private readonly seating: Seating,
  ) {
    this.#order = [...setup.players.values()].some(isStateful) ? new AnswerOrder() : undefined;
  }

  answer<View, Answer>(question: Posed<View, Answer>, player: Player, source?: Source): Reading | Promise<Reading> {
    return this.#order
      ? this.#order.deliver(this.#answerInTurn(question, player, source))
      : this.#answerNow(question, player, source);
  }

  /** Throws the first call's failure. A world may have caught it, but the trial must not go on as if it had an answer. */
  throwIfFailed(): void {
    if (this.#failure) throw this.#failure.error;
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.#pending);
  }

  rewindSessions(round: number): void {
    for (const sessions of this.#sessions.values()) sessions.rewind(round);
  }

  endSessions(): void {
    for (const sessions of this.#sessions.values()) sessions.endAll();
  }

  #answerNow<View, Answer>(question: Posed<View, Answer>, player: Player, source?: Source): Reading | Promise<Reading> {
    const { journal, fork, predecessors } = this.setup;
    if (typeof source === "object") return impose(question, source.answer);
    if ("decide" in player) return decide(question, player);
    const { seat } = question;
    const sessions = this.#sessionsOf(seat);
    const session = sessions.of(player, (kind) => this.seating.answerer(seat, kind, true) === player);
    const note = sessions.remembers ? sessions.note.bind(sessions) : undefined;
    const parent = source === "parent" ? fork?.parent : undefined;
    return this.#track(obtain(question, player, { journal, parent, predecessors, session, note }));
  }

  #answerInTurn<View, Answer>(question: Posed<View, Answer>, player: Player, source?: Source): Promise<Reading> {
    const sessions = this.#sessionsOf(question.seat);
    const isCall = typeof source !== "object" && "call" in player;
    return this.#track(
      sessions.inTurn(async () => {
        const reading = await this.#answerNow(question, player, source);
        if (sessions.remembers && !isCall) sessions.note(question, reading);
        return reading;
      }),
    );
  }

  #sessionsOf(seat: number): SeatSessions {
    return getOrInsert(this.#sessions, seat, () => new SeatSessions(this.seating.remembers(seat)));
  }

  async #track<T>(work: Promise<T>): Promise<T> {
    this.#pending.add(work);
    try {
      return await work;
    } catch (error) {
      this.#failure ??= { error };
      throw error;
    } finally {
      this.#pending.delete(work);
    }
  }
}
