import { getOrInsert, groupBy, unique } from "../../kernel/collections.ts";
import { gameName, scaleKey } from "../../kernel/game-scale.ts";
import type { Metric } from "../../kernel/metrics.ts";
import { at } from "../../kernel/numbers.ts";
import { type Cell, cellsOf, decidesWhoPlays, type Levels, SEATINGS, type Setting, valuesOf } from "./cells.ts";
import { repeatedSeeds, SEED } from "./seeds.ts";
import { type Step, type Weights, weightsOf } from "./steps.ts";

/** The cells that make up an effect at one setting of the other factors, such as the four corners of an interaction. */
type Block<Item> = readonly { readonly weight: number; readonly cell: Cell<Item> }[];

/** For each setting of the other factors, the cells by their values of the factors that are asked about. */
type Strata<Item> = readonly ReadonlyMap<string, Cell<Item>>[];

/** Conditions that share a metric's scale, and which of them any effect compares. It needs no trial. */
export class Design<Item extends Setting> {
  /** The values of each varied factor, and then those of `player` and `group`. */
  readonly values: ReadonlyMap<string, readonly string[]>;
  /** Those whose trials are further samples of every cell, so that `seed` is no factor. */
  readonly seeds: readonly string[];
  readonly #varied: ReadonlyMap<string, readonly string[]>;
  readonly #strata = new Map<string, readonly Strata<Item>[]>();

  /** One for each game, if each game has its own scale for the metric. Otherwise one in all. */
  static allOf<Item extends Setting>(
    conditions: readonly Item[],
    metric: Pick<Metric, "type" | "range">,
  ): Design<Item>[] {
    const scales = [...groupBy(conditions, ({ params }) => scaleKey(metric, params)).values()];
    return scales.map((some) => new Design(some, scales.length > 1 ? gameName(at(some, 0).params) : undefined));
  }

  /** @param game Set where the study's other games are kept apart from this one. */
  constructor(
    private readonly conditions: readonly Item[],
    readonly game?: string,
  ) {
    this.seeds = repeatedSeeds(conditions);
    this.#varied = new Map([...valuesOf(conditions)].filter(([name]) => name !== SEED || this.seeds.length === 0));
    const seated = [...SEATINGS].map(
      ([name, seating]) => [name, unique(conditions.flatMap((each) => [...seating(each).keys()]))] as const,
    );
    this.values = new Map([...this.#varied, ...seated.filter(([name]) => !this.#varied.has(name))]);
  }

  /** Whether a factor divides the seats of a table. A parameter of a user's world may have taken its name. */
  isSeating(factor: string): boolean {
    return SEATINGS.has(factor) && !this.#varied.has(factor);
  }

  /**
   * The effect is the mean of these. There are none where no conditions differ in just this way.
   * @param where Factors to hold at one value. All others are averaged over.
   */
  blocks(steps: readonly Step[], where: Levels = {}): Block<Item>[] {
    const asked: Weights[] = [
      ...steps.map((step) => weightsOf(step, this.values.get(step.factor) ?? [])),
      ...Object.entries(where).map(([factor, value]): Weights => ({ factor, weights: [[value, 1]] })),
    ];
    const corners = asked.reduce(
      (some, { weights }) =>
        some.flatMap(({ key, weight }) =>
          weights.map(([value, own]) => ({ key: `${key}\n${value}`, weight: weight * own })),
        ),
      [{ key: "", weight: 1 }],
    );
    const blocksIn = (strata: Strata<Item>) =>
      strata.flatMap((cells) => {
        const block = corners.flatMap(({ key, weight }) => {
          const cell = cells.get(key);
          return cell ? { weight, cell } : [];
        });
        return block.length === corners.length && isDisjoint(block) ? [block] : [];
      });
    const factors = asked.map(({ factor }) => factor);
    return this.#layouts(factors).reduce<Block<Item>[]>((found, each) => (found[0] ? found : blocksIn(each)), []);
  }

  /**
   * To compare players is to pool over whatever decides who plays. Entries of `conditions` may differ in other ways
   * too, such as who attacks, so they are pooled only as a last resort.
   */
  #layouts(factors: readonly string[]): readonly Strata<Item>[] {
    return getOrInsert(this.#strata, factors.join("\n"), () => {
      const [name, ...more] = factors.filter((factor) => this.isSeating(factor));
      const cells = name === undefined ? [this.#tables()] : more.length > 0 ? [] : this.#seats(name, factors);
      return cells.map((some) => stratify(some, factors));
    });
  }

  #tables(): Cell<Item>[] {
    return cellsOf(this.conditions, this.#varied, (condition) => [{ levels: {}, members: [{ condition }] }]);
  }

  #seats(name: string, asked: readonly string[]): Cell<Item>[][] {
    const seating = SEATINGS.get(name) ?? (() => new Map<string, string[]>());
    const within = (condition: Item) => {
      const members = unique(condition.seats).map((player) => ({ condition, player }));
      return [...seating(condition)].map(([value, players]) => ({
        levels: { [name]: value },
        members: members.filter(({ player }) => players.includes(player)),
      }));
    };
    const pooled = [...this.#varied.keys()].filter(
      (factor) => !asked.includes(factor) && decidesWhoPlays(factor, this.conditions, seating),
    );
    const tries = pooled.includes("condition") ? [pooled.filter((each) => each !== "condition"), pooled] : [pooled];
    return tries.map((gone) =>
      cellsOf(this.conditions, new Map([...this.#varied].filter(([factor]) => !gone.includes(factor))), within),
    );
  }
}

function stratify<Item>(cells: readonly Cell<Item>[], factors: readonly string[]): Strata<Item> {
  const others = ({ levels }: Cell<Item>) =>
    JSON.stringify(Object.entries(levels).filter(([name]) => !factors.includes(name)));
  const own = ({ levels }: Cell<Item>) => factors.map((factor) => `\n${levels[factor]}`).join("");
  return [...groupBy(cells, others).values()].map((some) => new Map(some.map((cell) => [own(cell), cell])));
}

/** Nothing is compared with itself: not a player who bears both tags, nor a condition in which the factor is idle. */
function isDisjoint(block: Block<unknown>): boolean {
  const members = block.flatMap(({ cell }) => cell.members);
  return new Set(members).size === members.length;
}
