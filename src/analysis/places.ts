/** Conditions in plain words, made from their factors: "in diners, with finite horizon". */

import { groupBy, unique } from "../kernel/collections.ts";
import type { Summary } from "../kernel/metrics.ts";
import { at } from "../kernel/numbers.ts";
import { conditionCalled, conditionCount, joined, type Sentence, sentence } from "../kernel/sentence.ts";
import { listOf } from "../kernel/wording.ts";
import { differingFactors } from "./factors.ts";
import { sidesOf } from "./pivot/line-up.ts";

type Placed = Pick<Summary<unknown>, "label" | "factors" | "seats">;

interface Phrase {
  readonly preposition: (typeof PREPOSITIONS)[number];
  readonly words: string;
}

const PREPOSITIONS = ["in", "with", "without"] as const;
/** More than these are counted, and not listed. */
const MOST_CONDITIONS_NAMED = 2;
const MOST_SEATS_NAMED = 3;

/** Tells some conditions apart. Each phrase starts with a space. */
export class Places {
  readonly #varied: readonly string[];
  readonly #words: ReadonlyMap<string, string>;
  readonly #isAlone: boolean;

  constructor(conditions: readonly Placed[]) {
    this.#varied = differingFactors(conditions);
    const byWords = groupBy(conditions, (condition) => wordsFor(condition, this.#varied));
    const clear = [...byWords].filter(([words, some]) => words !== "" && some.length === 1);
    this.#words = new Map(clear.map(([words, some]) => [at(some, 0).label, words]));
    this.#isAlone = conditions.length < 2;
  }

  /** One that its factors do not tell from every other goes by its label. */
  within({ label }: Pick<Placed, "label">): Sentence {
    return this.#isAlone ? sentence`` : sentence` ${conditionCalled(label, this.#words.get(label) ?? `in "${label}"`)}`;
  }

  /** " in diners and in commons", or " in 4 conditions". */
  among(labels: readonly string[]): Sentence {
    if (labels.length > MOST_CONDITIONS_NAMED) return sentence` in ${conditionCount(labels)}`;
    return joined(
      labels.map((label) => this.within({ label })),
      " and",
    );
  }

  versus(upper: Placed, lower: Placed): Sentence {
    const differing = this.#varied.filter((factor) => upper.factors[factor] !== lower.factors[factor]);
    const [high, low] = [wordsFor(upper, differing), wordsFor(lower, differing)];
    if (!high || !low || high === low) return sentence`${this.within(upper)} than${this.within(lower)}`;
    return sentence` ${conditionCalled(upper.label, high)} than ${conditionCalled(lower.label, low)}`;
  }

  shared(first: Placed, second: Placed): Sentence {
    const alike = this.#varied.filter((factor) => first.factors[factor] === second.factors[factor]);
    const words = wordsFor(first, alike);
    return sentence`${words && ` ${words}`}`;
  }
}

function wordsFor(condition: Placed, factors: readonly string[]): string {
  const phrases = Object.entries(condition.factors)
    .filter(([factor]) => factors.includes(factor))
    .map(([factor, value]) => phraseOf(factor, value, condition));
  return PREPOSITIONS.flatMap((wanted) => {
    const words = phrases.flatMap(({ preposition, words }) => (preposition === wanted ? words : []));
    return words.length > 0 ? `${wanted} ${listOf(words)}` : [];
  }).join(" ");
}

function phraseOf(factor: string, value: string, { seats }: Placed): Phrase {
  if (factor === "game") return { preposition: "in", words: value };
  if (factor === "condition") return { preposition: "in", words: `"${value}"` };
  if (factor === "seats") return { preposition: "with", words: lineUp(seats) ?? value };
  const [section, player, ...path] = factor.split(".");
  if (section !== "players" || player === undefined) return settingPhrase(factor, value);
  if (path.length === 0) return { preposition: "with", words: `${value} as ${player}` };
  const { preposition, words } = settingPhrase(path.join("."), value);
  return { preposition, words: `${words} for ${player}` };
}

/** "with reflection", "without mechanisms", "with finite horizon", "with discount 0.9". */
function settingPhrase(name: string, value: string): Phrase {
  if (value === "true") return { preposition: "with", words: name };
  if (value === "false" || value === "none") return { preposition: "without", words: name };
  return { preposition: "with", words: /^\p{L}[\p{L}-]*$/u.test(value) ? `${value} ${name}` : `${name} ${value}` };
}

/** "b in all 5 seats", or "a in seat 0 among b". Undefined for any other table. */
function lineUp(seats: readonly string[]): string | undefined {
  if (seats.length >= 3 && unique(seats).length === 1) return `${seats[0]} in all ${seats.length} seats`;
  const sides = sidesOf(seats);
  const own = sides?.position.split("+") ?? [];
  if (!sides || own.length > MOST_SEATS_NAMED) return undefined;
  return `${sides.minority} in ${own.length === 1 ? "seat" : "seats"} ${listOf(own)} among ${sides.majority}`;
}
