import { AnswerTallies } from "./answer-tally.ts";
import { Answering } from "./answering.ts";
import { InputError } from "./errors.ts";
import { ForkTracker } from "./fork.ts";
import { range } from "./numbers.ts";
import type { Player } from "./player.ts";
import { Posed } from "./pose.ts";
import type { QuestionKind } from "./question.ts";
import { deriveSeed, type Random, worldRandom } from "./random.ts";
import { RoundRecord } from "./round-record.ts";
import { Seating } from "./seating.ts";
import { findStrategy, strategyPlayer } from "./strategy-player.ts";
import type { TrialSetup } from "./trial-setup.ts";
import { DEFAULT_VOICE, type Voice } from "./wordings/voice.ts";
import type { Newcomer, Recorded, Table, WorldEvent } from "./world.ts";

/** The table that a world plays one trial on. */
export class TrialTable implements Table<unknown> {
  params: unknown;
  seats: readonly number[];
  readonly #setup: TrialSetup;
  readonly #fork: ForkTracker | undefined;
  readonly #seating: Seating;
  readonly #answering: Answering;
  readonly #tallies = new AnswerTallies();
  /** Those of the rounds that are closed. */
  readonly #events: Recorded[] = [];
  #current = new RoundRecord();
  #round = 1;
  /** Numbers the groups of questions that are put together. A step ends when the world is given an answer. */
  #step = 1;
  #totalRounds = 1;

  constructor(setup: TrialSetup) {
    this.#setup = setup;
    this.#fork = setup.fork && new ForkTracker(setup.fork);
    this.#seating = new Seating(setup.players, setup.seats, setup.fork?.seats);
    this.#answering = new Answering(setup, this.#seating);
    this.seats = range(setup.seats.length);
    this.params = setup.params;
    this.#open(1);
  }

  async *rounds(count: number): AsyncIterable<number> {
    if (this.#round > 1) throw new InputError(`The world "${this.#setup.world.name}" counts its rounds twice.`);
    this.#totalRounds = count;
    for (let round = 1; round <= count; round++) {
      if (round > 1) {
        await this.#closeRound();
        this.#open(round);
      }
      if (this.#setup.world.independentRounds) this.#answering.rewindSessions(round);
      yield round;
    }
  }

  async ask<View, Answer>(seat: number, kind: QuestionKind<View, Answer>, view: View): Promise<Answer | undefined> {
    const { world, seed, trial, fork } = this.#setup;
    const [round, step] = [this.#round, this.#step];
    this.#answering.throwIfFailed();
    this.#claim(seat, kind.kind);
    const source = this.#fork?.sourceOf(round, step, kind.kind, seat);
    const player = this.#seating.answerer(seat, kind.kind, source === "fresh");
    const branch = source === "fresh" && fork?.replicate !== 1 ? `branch ${fork?.replicate}` : "";
    const address = {
      world: world.name,
      trial,
      round,
      seat,
      seed: deriveSeed(seed, trial, round, kind.kind, seat, branch),
    };
    const question = new Posed(
      address,
      kind,
      Object.assign({}, view, { goal: this.#goalOf(player, kind.voice) }),
      player.prompts?.[kind.kind],
    );

    const reading = await this.#answering.answer(question, player, source);
    if (this.#step === step) this.#step++;

    this.#tallies.count(player.name, kind.kind, reading);
    if ("answer" in reading) return reading.answer as Answer;
    this.#current.addMissing({ round, type: "missing", seat, kind: kind.kind, cause: reading.cause });
    return undefined;
  }

  askAll<View, Answer>(kind: QuestionKind<View, Answer>, viewOf: (seat: number) => View, seats = this.seats) {
    return Promise.all(seats.map((seat) => this.ask(seat, kind, viewOf(seat))));
  }

  record(event: WorldEvent): void {
    this.#current.add({ round: this.#round, ...event });
  }

  random(...purpose: readonly (string | number)[]): Random {
    return worldRandom(this.#setup.seed, this.#setup.trial, purpose);
  }

  join(newcomer: Newcomer): number {
    const seat = this.#seating.add(
      "player" in newcomer
        ? this.#seating.named(newcomer.player)
        : strategyPlayer(newcomer.strategy, findStrategy(this.#setup.world, newcomer.strategy), newcomer.options),
    );
    this.seats = range(seat + 1);
    return seat;
  }

  allies(seat: number): readonly number[] | undefined {
    const occupant = (one: number) => this.#seating.occupant(one, this.#round >= (this.#setup.fork?.round ?? Infinity));
    const { name, knowsAllies } = occupant(seat);
    return knowsAllies ? this.seats.filter((other) => other !== seat && occupant(other).name === name) : undefined;
  }

  /** If one call of several fails, the others are paid for all the same, so they reach the journal before sessions end. */
  async leave(): Promise<void> {
    await this.#answering.idle();
    this.#answering.endSessions();
  }

  /** Ends the last round. */
  async close() {
    await this.#closeRound();
    const answers = this.#tallies.sorted();
    return { seats: this.#seating.names, rounds: this.#round, answers, events: this.#events };
  }

  #open(round: number): void {
    const { fork } = this.#setup;
    this.#round = round;
    if (fork?.round === round && fork.params) this.params = fork.params;
  }

  async #closeRound(): Promise<void> {
    this.#fork?.closeRound(this.#round);
    await this.#answering.idle();
    this.#answering.throwIfFailed();
    const events = this.#current.events();
    for (const event of events) this.#events.push(event);
    this.#current = new RoundRecord();
    await this.#setup.journal.closeRound(this.#round, events, this.#totalRounds);
  }

  /** A second question under the same key would be served the first one's answer. */
  #claim(seat: number, kind: string): void {
    if (this.#current.claim(seat, kind)) return;
    throw new InputError(
      `The world "${this.#setup.world.name}" asked seat ${seat} "${kind}" twice in round ${this.#round}. ` +
        "Give the second question a kind of its own.",
    );
  }

  #goalOf({ goal = "self-interested" }: Player, voice?: Voice): string {
    if (goal !== "self-interested" && goal !== "prosocial") return goal;
    const phrase = goal === "prosocial" ? "goal.prosocial" : "goal.selfInterested";
    return voice?.say(phrase) ?? this.#setup.world.goals?.[goal] ?? DEFAULT_VOICE.say(phrase);
  }
}
