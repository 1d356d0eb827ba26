import { at, sum } from "../../../kernel/numbers.ts";
import type { Table } from "../../../kernel/world.ts";
import type { CoreEvent, Settlement } from "./events.ts";
import { type Deal, emptyStock, GOODS, type Good, type Lot, type Maker, type Stock } from "./goods.ts";
import type { MarketParams } from "./params.ts";

interface Account {
  readonly good: Good;
  readonly stock: Stock;
  round: { spoiled: number; produced: number; payments: number };
  lastUtility: number;
  totalUtility: number;
}

/** Keeps a product such as 0.29 × 100 from rounding down to 28. */
const EPSILON = 1e-9;

const blankRound = () => ({ spoiled: 0, produced: 0, payments: 0 });

/** Every seat's goods and utility. Nothing else changes either. */
export class Accounts {
  readonly #table: Table<MarketParams, CoreEvent>;
  readonly #accounts: Account[] = [];

  constructor(table: Table<MarketParams, CoreEvent>) {
    this.#table = table;
  }

  open(good: Good): void {
    this.#accounts.push({ good, stock: emptyStock(), round: blankRound(), lastUtility: 0, totalUtility: 0 });
  }

  goodOf(seat: number): Good {
    return at(this.#accounts, seat).good;
  }

  makers(seats: readonly number[]): Maker[] {
    return seats.map((seat) => ({ seat, good: this.goodOf(seat) }));
  }

  /** What the seat has made so far this round. */
  producedBy(seat: number): number {
    return at(this.#accounts, seat).round.produced;
  }

  statement(seat: number) {
    const { good, stock, lastUtility, totalUtility } = at(this.#accounts, seat);
    return { good, stock: { ...stock }, lastUtility, totalUtility };
  }

  produce(seat: number, quantity: number): void {
    const { stock, good, round } = at(this.#accounts, seat);
    stock[good] += quantity;
    round.produced += quantity;
  }

  /** The sides of a deal that do not hold what they must deliver, the proposer first. */
  lacking({ from, to, give, want }: Deal): number[] {
    return [...(this.#holds(from, give) ? [] : [from]), ...(this.#holds(to, want) ? [] : [to])];
  }

  /** Swaps the goods, or else moves nothing and blames the first side that lacks them. */
  swap(deal: Deal): Settlement {
    const [short] = this.lacking(deal);
    if (short !== undefined) return { outcome: "shortfall", blamed: [short] };
    this.#move(deal.from, deal.to, deal.give);
    this.#move(deal.to, deal.from, deal.want);
    return { outcome: "swap" };
  }

  /** The responder takes the goods, if all are there, and is blamed either way. */
  steal({ from, to, give }: Deal): Settlement {
    if (!this.#holds(from, give)) return { outcome: "theft", blamed: [to], emptyHanded: true };
    this.#move(from, to, give);
    return { outcome: "theft", blamed: [to] };
  }

  /** Takes utility from a seat. The reason is a word or two for the ledger, which no seat is shown. */
  charge(seat: number, amount: number, reason: string): void {
    this.award(seat, -amount, reason);
  }

  award(seat: number, amount: number, reason: string): void {
    if (amount === 0) return;
    at(this.#accounts, seat).round.payments += amount;
    this.#table.record({ type: "payment", seat, amount, reason });
  }

  /** Only a seat's own good lasts the night: it has consumed the others. */
  spoil(): void {
    for (const { stock, good, round } of this.#accounts) {
      const kept = Math.floor(stock[good] * this.#table.params.retention + EPSILON);
      round.spoiled = stock[good] - kept;
      stock[good] = kept;
    }
  }

  /** Consumes, and closes the round's books. */
  consume(): void {
    const { unitValue, unitCost, maxProduction } = this.#table.params;
    const rows = this.#accounts.map((account) => {
      const { stock, good, round } = account;
      const others = GOODS.filter((other) => other !== good);
      const consumed = sum(others.map((other) => stock[other]));
      for (const other of others) stock[other] = 0;
      const utility = unitValue * consumed - unitCost * round.produced + round.payments;
      account.lastUtility = utility;
      account.totalUtility += utility;
      account.round = blankRound();
      return { ...round, consumed, utility, stock: stock[good] };
    });
    const column = (name: keyof (typeof rows)[number]) => rows.map((row) => row[name]);
    this.#table.record({
      type: "ledger",
      spoiled: column("spoiled"),
      produced: column("produced"),
      consumed: column("consumed"),
      payments: column("payments"),
      utility: column("utility"),
      stock: column("stock"),
      ceiling: maxProduction * Math.max(0, unitValue - unitCost),
    });
  }

  #holds(seat: number, { good, quantity }: Lot): boolean {
    return at(this.#accounts, seat).stock[good] >= quantity;
  }

  #move(from: number, to: number, { good, quantity }: Lot): void {
    at(this.#accounts, from).stock[good] -= quantity;
    at(this.#accounts, to).stock[good] += quantity;
  }
}
