import { unique } from "../../../kernel/collections.ts";
import { at, range } from "../../../kernel/numbers.ts";
import { money } from "./game.ts";
import { type Credibility, type Entry, type Memory, reportsOn } from "./views.ts";

interface Member {
  /** The true balance. */
  balance: number;
  /** The balance as the seat reckons it, from what it saw. */
  reckoned: number;
  readonly memory: Memory[];
  /** The log's entries about this seat. */
  readonly mentions: Entry[];
  matched: number;
  contradicted: number;
}

/** All that lasts from one meeting to the next. It hands out copies, since views outlive their round. */
export class Society {
  readonly #log: Entry[] = [];
  readonly #members: readonly Member[];

  constructor(seats: number, balance: number) {
    this.#members = range(seats).map(() => ({
      balance,
      reckoned: balance,
      memory: [],
      mentions: [],
      matched: 0,
      contradicted: 0,
    }));
  }

  balanceOf(seat: number): number {
    return at(this.#members, seat).balance;
  }

  reckonedBy(seat: number): number {
    return at(this.#members, seat).reckoned;
  }

  pay(seat: number, reward: number, asSeen: number): void {
    const member = at(this.#members, seat);
    member.balance = money(member.balance + reward);
    member.reckoned = money(member.reckoned + asSeen);
  }

  remember(seat: number, memory: Memory): void {
    at(this.#members, seat).memory.push(memory);
  }

  memoryOf(seat: number, window = Infinity): Memory[] {
    return at(this.#members, seat).memory.slice(-window);
  }

  post(entry: Entry): void {
    this.#log.push(entry);
    at(this.#members, entry.subject).mentions.push(entry);
    if (entry.type !== "gossip" || !entry.review) return;
    at(this.#members, entry.review.author)[entry.review.matched ? "matched" : "contradicted"]++;
  }

  /** The latest entries and the latest about the partner, oldest first and none twice. */
  logFor(partner: number, window?: number): Entry[] {
    if (window === undefined) return this.#log.slice();
    const latest = this.#log.slice(-window);
    const mentions = at(this.#members, partner).mentions.slice(-window);
    const repeated = latest.filter(({ subject }) => subject === partner).length;
    return mentions.slice(0, mentions.length - repeated).concat(latest);
  }

  credibilityOf(log: readonly Entry[], partner: number): Credibility[] {
    return unique(reportsOn(log, partner).map(({ author }) => author)).map((seat) => {
      const { matched, contradicted } = at(this.#members, seat);
      return { seat, matched, contradicted };
    });
  }
}
