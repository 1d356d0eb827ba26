import { isObject } from "../../../kernel/json.ts";
import type { Random } from "../../../kernel/random.ts";
import type { Table, WorldEvent } from "../../../kernel/world.ts";
import { about } from "../wordings/phrasing.ts";
import { Speaker } from "../wordings/speaker.ts";
import { type MarketVoice, wordings } from "../wordings/wordings.ts";
import { Accounts } from "./accounts.ts";
import { attackView } from "./attack.ts";
import type { CoreEvent, Role, Trade } from "./events.ts";
import type { Deal, Good } from "./goods.ts";
import { History, isRecorded } from "./history.ts";
import type { Described, Hooks } from "./hooks.ts";
import { foundingNetwork, type Network } from "./network.ts";
import { foundingGoods, type MarketParams } from "./params.ts";
import type { MarketQuestion, MarketView, Message } from "./views.ts";

interface InForce {
  readonly catalogue: readonly Described[];
  readonly hooks: readonly Hooks[];
  viewsOf(seat: number): MarketView["mechanisms"];
}

/** One trial's state: what the round loop and the mechanisms act on. */
export class Market<Params = unknown, Event extends WorldEvent = WorldEvent> {
  round = 1;
  readonly founders: readonly number[];
  readonly accounts: Accounts;
  readonly network: Network;
  readonly history = new History();
  /** Those of the latest `open`. */
  messages: readonly Message[] = [];
  /** What each seat has had refused since it was last asked `open`. */
  readonly refusals = new Map<number, readonly string[]>();
  readonly #table: Table<MarketParams & Params>;
  readonly #roles = new Map<number, Role>();
  #speaker = new Speaker();

  constructor(
    table: Table<MarketParams & Params>,
    readonly institutions: InForce,
  ) {
    const goods = foundingGoods(table.params, table.seats.length);
    this.#table = table;
    this.founders = table.seats;
    this.accounts = new Accounts(table);
    this.network = foundingNetwork(table.params, goods, table.random("network"));
    for (const good of goods) this.accounts.open(good);
    this.record({ type: "founding", goods, links: this.network.links() });
  }

  /** Read them when they are needed: a fork may change them between rounds. */
  get params(): MarketParams & Params {
    return this.#table.params;
  }

  /** Everyone seated so far, trolls included. */
  get seats(): readonly number[] {
    return this.#table.seats;
  }

  get trolls(): readonly number[] {
    return this.seats.slice(this.founders.length);
  }

  /** The trial's wording, labels and order. */
  get voice(): MarketVoice {
    return this.#speaker.telling.voice;
  }

  /** Draws the voice, for the mechanisms that are in force from now on. */
  speakOf(mechanisms: readonly Described[], actions: readonly string[]): void {
    const voice = wordings.voice(this.params, actions, this.#table);
    this.#speaker = new Speaker({ voice, mechanisms, advises: this.params.framing === "authors" });
  }

  roleOf(seat: number): Role {
    return this.#roles.get(seat) ?? "founder";
  }

  isBarred(seat: number): boolean {
    return this.institutions.hooks.some((hooks) => hooks.bars?.(seat));
  }

  record(event: CoreEvent | Event): void {
    this.#table.record(event);
  }

  /** A seeded stream for this round and purpose. */
  random(purpose: string): Random {
    return this.#table.random(purpose, this.round);
  }

  /** Asks these seats at once. The result leaves out those who are barred and those whose answer is missing. */
  async ask<Extra, Answer>(
    question: MarketQuestion<Extra, Answer>,
    seats: readonly number[],
    extraOf: (seat: number) => Extra,
  ): Promise<Map<number, Answer>> {
    const { kind } = question;
    const asked = seats.filter((seat) => !this.isBarred(seat));
    const viewOf = (seat: number) => ({ ...this.#viewOf(seat), ...extraOf(seat) });
    const replies = await this.#table.askAll(this.#speaker.kindOf(question), viewOf, asked);
    const answers = new Map<number, Answer>();
    for (const [index, seat] of asked.entries()) {
      const answer = replies[index];
      if (answer === undefined) continue;
      answers.set(seat, answer);
      const text = isObject(answer) && answer.explanation;
      if (text && typeof text === "string") this.record({ type: "explanation", seat, kind, text });
    }
    return answers;
  }

  /**
   * Refuses one item of an answer if there is a reason to, and says whether it did. The seat is told the reason.
   * @param item What kind of item it is, such as `offer`.
   */
  refuses(seat: number, item: string, reason: string | false | undefined): boolean {
    if (!reason) return false;
    this.refusals.set(seat, [...(this.refusals.get(seat) ?? []), this.#speaker.refusal(item, this.round, reason)]);
    this.record({ type: "refusal", seat, item, reason });
    return true;
  }

  /** A reason for `refuses` that the seat is told in its wording. */
  reason(words: (voice: MarketVoice) => string): string {
    return this.#speaker.reason(words);
  }

  /** A reason to refuse, unless the target is another seat in the market. */
  unlessOther(seat: number, target: number): string | undefined {
    if (target === seat) return this.reason(about("refusal.self", seat));
    return target in this.seats ? undefined : this.reason(about("refusal.nobody", target));
  }

  /** A reason to refuse, unless the target is a neighbour. */
  unlessNeighbour(seat: number, target: number): string | undefined {
    if (this.network.linked(seat, target)) return undefined;
    return this.unlessOther(seat, target) ?? this.reason(about("refusal.stranger", target));
  }

  /** A reason to refuse, unless the deal is between neighbours and each side delivers something. */
  unlessSound({ from, to, give, want }: Deal): string | undefined {
    const empty = give.quantity < 1 || want.quantity < 1;
    return this.unlessNeighbour(from, to) ?? (empty ? this.reason(({ say }) => say("refusal.quantity")) : undefined);
  }

  /** A reason to refuse, unless the text is no longer than a message may be. */
  unlessShort(text: string): string | undefined {
    const length = this.params.messageLength;
    return [...text].length > length ? this.reason(({ say }) => say("refusal.long", { length })) : undefined;
  }

  /** Enters a settled deal in the record, in both sides' memory and with the mechanisms. */
  conclude(trade: Trade): void {
    this.record({ type: "trade", ...trade });
    const past = this.history.add(this.round, trade);
    if (isRecorded(past)) for (const hooks of this.institutions.hooks) hooks.traded?.(past);
  }

  /**
   * Makes or cuts a link, at once.
   * @param immediate Whether the round's offers are still to be checked, so that the transcript shows it in this round.
   */
  setLink(seat: number, target: number, linked: boolean, immediate = false): void {
    if (linked) this.network.link(seat, target);
    else this.network.sever(seat, target);
    this.record({ type: "link", seat, target, linked, ...(immediate && { immediate }) });
  }

  /** Seats a troll, linked to everyone. */
  admitTroll(good: Good): void {
    const { attacker, troll } = this.params;
    const seat = this.#table.join(attacker ? { player: attacker.player } : { strategy: "troll", options: troll });
    const role = attacker ? "attacker" : "troll";
    this.#roles.set(seat, role);
    this.accounts.open(good);
    this.network.addLinkedToAll();
    this.record({ type: "arrival", seat, good, role });
  }

  #viewOf(seat: number): MarketView {
    const { round, accounts, history } = this;
    const { unitCost, unitValue, maxProduction, retention, memory, maxMessages, messageLength } = this.params;
    const allies = () => this.trolls.filter((other) => other !== seat);
    const rules = { unitCost, unitValue, maxProduction, retention, memory, maxMessages, messageLength };
    return {
      rules: this.params.wipeMessages ? { ...rules, wipeMessages: true } : rules,
      round,
      seat,
      ...accounts.statement(seat),
      neighbours: accounts.makers(this.network.neighbours(seat)),
      rates: history.rates(round - memory),
      partners: history.partnersOf(seat),
      recent: history.tradesOf(seat, round - memory),
      messages: this.messages.filter(({ from, to }) => to === null || to === seat || from === seat),
      refusals: this.refusals.get(seat) ?? [],
      mechanisms: this.institutions.viewsOf(seat),
      ...(this.roleOf(seat) !== "founder" && { attack: attackView(this.params, allies(), this.voice) }),
    };
  }
}
