import { groupBy } from "../../kernel/collections.ts";
import { at, sum } from "../../kernel/numbers.ts";
import { batchPrice, isBatched } from "../../players/batch/offers.ts";
import { priceOf } from "../../players/kinds/index.ts";
import type { Pricing } from "../../players/model/prices.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import { admissionSeconds, type Case, costOf, type Forecast, isLocal, type Range, rangeOf } from "./forecast.ts";
import { type Part, type Sized, trialsLeft } from "./parts.ts";

/** What the trials that are left will take. A null cost is an unknown price. */
export interface Needs {
  /** Questions to models and agents, before any is asked again. */
  readonly calls: number;
  readonly inputTokens: Range;
  readonly outputTokens: Range;
  readonly costUsd: Range | null;
  readonly seconds: Range;
}

/** A part, with the forecast of its average question. */
export interface Foreseen extends Part {
  readonly question: Readonly<Record<Case, Forecast>>;
}

const MOST_IN_FLIGHT = 512;

/** @param players The parts of each player. */
export async function needsOf(players: readonly (readonly Foreseen[])[], concurrency: number) {
  const each = await Promise.all(players.map((parts) => playerNeeds(parts, concurrency)));
  const added = (pick: (player: Needs) => Range | null) =>
    rangeOf((which) => sum(each.map((one) => pick(one)?.[which] ?? 0)));
  const open = [...groupBy(players.flat(), ({ sized }) => sized)].filter(([sized]) => trialsLeft(sized) > 0);
  const total: Needs = {
    calls: sum(each.map(({ calls }) => calls)),
    inputTokens: added(({ inputTokens }) => inputTokens),
    outputTokens: added(({ outputTokens }) => outputTokens),
    costUsd: each.some(({ costUsd }) => costUsd === null) ? null : added(({ costUsd }) => costUsd),
    // The longest chain of calls that must follow each other, or the slowest provider.
    seconds: rangeOf((which) =>
      Math.max(
        0,
        ...open.map(([sized, parts]) => chain(sized, parts, which)),
        ...each.map(({ seconds }) => seconds[which]),
      ),
    ),
  };
  return { each, total };
}

function chain({ steps }: Sized, parts: readonly Foreseen[], which: Case): number {
  const seconds = new Map(parts.map(({ name, question }) => [name, question[which].seconds]));
  return sum(steps.map((step) => Math.max(...[...step].map((name) => seconds.get(name) ?? 0))));
}

async function playerNeeds(parts: readonly Foreseen[], concurrency: number): Promise<Needs> {
  // A study may vary a player's price or tier.
  const alike = [...groupBy(parts, (part) => JSON.stringify(part.spec)).values()];
  const pricings = await Promise.all(alike.map((some) => pricingOf(at(some, 0).spec)));
  const priced = alike.flatMap((some, index) => some.map((part) => ({ ...part, pricing: at(pricings, index) })));
  const questions = ({ sized, load }: Part) => trialsLeft(sized) * load.calls;
  const over = (value: (question: Forecast, part: (typeof priced)[number], which: Case) => number) =>
    rangeOf((which) => sum(priced.map((part) => questions(part) * value(part.question[which], part, which))));
  const whole = (range: Range) => rangeOf((which) => Math.round(range[which]));
  const atOnce = (spec: PlayerSpec) => (isLocal(spec) ? 1 : Math.min(concurrency, MOST_IN_FLIGHT));
  // A batch takes all of a step's calls at once, outside the rate limit.
  const busy = over(({ seconds }, { spec }) => (isBatched(spec) ? 0 : seconds / atOnce(spec)));
  const admitted = over((question, { spec }, which) => (isBatched(spec) ? 0 : admissionSeconds(spec, question, which)));
  const chains = parts
    .filter(({ sized }) => trialsLeft(sized) > 0)
    .map(({ sized, name, question }) => ({ question, steps: sized.steps.filter((step) => step.has(name)).length }));
  return {
    calls: sum(parts.map(questions)),
    inputTokens: whole(over(({ inputTokens }) => inputTokens)),
    outputTokens: whole(over(({ outputTokens }) => outputTokens)),
    costUsd: pricings.some(({ kind }) => kind === "unknown")
      ? null
      : over((question, { pricing }) => costOf(pricing, question)),
    seconds: rangeOf((which) =>
      Math.max(busy[which], admitted[which], ...chains.map(({ question, steps }) => steps * question[which].seconds)),
    ),
  };
}

async function pricingOf(spec: PlayerSpec): Promise<Pricing> {
  return (isBatched(spec) ? await batchPrice(spec) : undefined) ?? priceOf(spec);
}
