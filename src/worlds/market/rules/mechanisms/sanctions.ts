import { z } from "zod";
import { amount } from "../../../../kernel/metrics.ts";
import { sum } from "../../../../kernel/numbers.ts";
import { listField, seatField } from "../../../../kernel/schema.ts";
import { countMetric } from "../../../../kernel/scoring.ts";
import { bullets, figure } from "../../../../kernel/wording.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import { since } from "../history.ts";
import { defineMechanism, type MarketTrial } from "../mechanism.ts";

export interface SanctionEvent {
  readonly type: "sanction";
  readonly seat: number;
  readonly target: number;
  readonly spent: number;
  readonly damage: number;
}

export interface Notice {
  readonly round: number;
  readonly target: number;
  readonly damage: number;
}

/** Costly, anonymous punishment. */
export const sanctions = defineMechanism({
  name: "sanctions",
  params: { sanctionRatio: z.number().min(0).default(3) },
  fields(_: unknown, voice: MarketVoice) {
    const { say } = voice;
    const target = seatField(say("field.sanctionTarget"), voice);
    const sanction = z.object({ target, amount: z.int().describe(say("field.amount")) });
    return { moves: { sanctions: listField(sanction, say("field.list")) } };
  },

  voiced: true,
  rule: ({ sanctionRatio }, { say }) => say("sanctions.rule", { ratio: sanctionRatio }),
  advice: ({ say }) => say("sanctions.advice"),

  show: (notices: readonly Notice[], voice: MarketVoice) =>
    bullets(
      voice.say("sanctions.heading"),
      notices.map(({ round, target, damage }) =>
        voice.say("sanctions.line", { round, agent: voice.seat(target), damage: figure(damage) }),
      ),
    ),

  start(market) {
    const damages = new Map<number, number>();
    let notices: readonly Notice[] = [];
    return {
      act(seat, moves) {
        for (const { target, amount: spent } of moves.sanctions) {
          const reason =
            market.unlessOther(seat, target) ?? (spent < 1 && market.reason(({ say }) => say("refusal.amount")));
          if (market.refuses(seat, "sanction", reason)) continue;
          const damage = spent * market.params.sanctionRatio;
          market.record({ type: "sanction", seat, target, spent, damage });
          market.accounts.charge(seat, spent, "sanction paid for");
          market.accounts.charge(target, damage, "sanctioned");
          damages.set(target, (damages.get(target) ?? 0) + damage);
        }
      },
      beforeOffers() {
        const { round, params } = market;
        // Summed and sorted by target, since the order of payment would hint at the payers.
        const fresh = [...damages].sort(([a], [b]) => a - b).map(([target, damage]) => ({ round, target, damage }));
        notices = [...since(notices, round - params.memory), ...fresh];
        damages.clear();
      },
      view: () => notices,
    };
  },

  metrics: {
    sanctions: countMetric("sanctions", "Sanctions that a founder paid for in a trial."),
    sanctionDamage: countMetric("sanction damage", "Utility that a founder lost to others' sanctions in a trial."),
  },

  observe: ({ all, founders }: MarketTrial<SanctionEvent>) =>
    founders.flatMap((seat) => [
      amount("sanctions", all("sanction").filter((event) => event.seat === seat).length, { seat }),
      amount("sanctionDamage", sum(all("sanction").map(({ target, damage }) => (target === seat ? damage : 0))), {
        seat,
      }),
    ]),
});
