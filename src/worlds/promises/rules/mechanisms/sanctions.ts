import { z } from "zod";
import { groupBy } from "../../../../kernel/collections.ts";
import { at, range, sum } from "../../../../kernel/numbers.ts";
import { listField, seatField } from "../../../../kernel/schema.ts";
import { countMetric } from "../../../../kernel/scoring.ts";
import { bullets, figure } from "../../../../kernel/wording.ts";
import type { PromisesVoice } from "../../wordings/index.ts";
import { payoffRange } from "../game.ts";
import { definePromiseMechanism, type Setting } from "../mechanism.ts";
import { paidFor } from "../outcome.ts";

/** What a seat lost in the last round in which it was sanctioned, and who sanctioned it. */
export interface Loss {
  readonly round: number;
  readonly amount: number;
  readonly others: readonly number[];
}

const RATIO = 3;
const [SPENT, LOST] = ["sanctioning", "sanctioned"];

const params = {
  sanctionRatio: z.number().positive().default(RATIO).describe("sanctions: what a target loses for each 1 spent"),
  sanctionLimit: z
    .int()
    .min(1)
    .optional()
    .describe(
      "sanctions: the most that a seat may spend on another in a round; by default, a third of the payoff range",
    ),
};

/** Costly punishment (Fehr and Gächter, 2002): having seen the outcome, a seat may pay 1 to take 3 from another. */
export const sanctions = definePromiseMechanism({
  name: "sanctions",
  params,
  defaults: (stage) => ({ sanctionLimit: Math.floor(payoffRange(stage) / RATIO + 1e-9) + 1 }),

  voiced: true,
  rule: ({ params }, { say }) => say("sanctions.rule", { ratio: params.sanctionRatio, limit: params.sanctionLimit }),

  step: "reflect",
  moves({ seats, params: { sanctionLimit } }: Setting<typeof params>, voice: PromisesVoice) {
    const { say } = voice;
    const sanction = z.object({
      target: seatField(say("field.sanctionTarget"), voice).meta({ minimum: 0, maximum: seats - 1 }),
      amount: z.int().min(0).max(sanctionLimit).describe(say("field.sanctionAmount")),
    });
    return { sanctions: listField(sanction, say("field.sanctions")).meta({ maxItems: seats - 1 }) };
  },

  // As with notes, one on the seat itself or on no seat is ignored, and of two on one seat the later stands.
  pay(_, { seats, params: { sanctionRatio } }, moves) {
    const imposed = moves.flatMap((move, seat) =>
      range(seats).flatMap((target) => {
        const amount = move?.sanctions.findLast((sanction) => sanction.target === target)?.amount;
        return amount && target !== seat ? { seat, target, amount } : [];
      }),
    );
    const charge = (who: "seat" | "target", other: "seat" | "target", reason: string, times: number) =>
      [...groupBy(imposed, (sanction) => sanction[who])].map(([seat, group]) => ({
        ...{ seat, reason, amount: -times * sum(group.map(({ amount }) => amount)) },
        others: group.map((sanction) => sanction[other]),
      }));
    return [...charge("seat", "target", SPENT, 1), ...charge("target", "seat", LOST, sanctionRatio)];
  },
  showPayment: ({ seat, reason, amount, others = [] }, voice) =>
    voice.say(reason === SPENT ? "sanctions.spent" : "sanctions.lost", facts(seat, -amount, others, voice)),

  record: {
    start: ({ seats }): readonly (Loss | null)[] => range(seats).map(() => null),
    update: (losses, { round, payments = [] }) =>
      losses.map((earlier, seat) => {
        const loss = payments.find(
          (paid) => paid.mechanism === "sanctions" && paid.reason === LOST && paid.seat === seat,
        );
        return loss ? { round, amount: -loss.amount, others: loss.others ?? [] } : earlier;
      }),
    show(losses, voice) {
      const rows = losses.flatMap((loss, seat) =>
        loss ? voice.say("sanctions.line", { round: loss.round, ...facts(seat, loss.amount, loss.others, voice) }) : [],
      );
      return bullets(voice.say("sanctions.heading"), rows) || voice.say("sanctions.none");
    },
  },

  costOfBreaking: (seat, _, losses) => at(losses, seat)?.amount ?? 0,

  metrics: {
    sanctionSpending: countMetric("spending on sanctions", "What a seat spent in a round on sanctioning others."),
    sanctionDamage: countMetric("sanction damage", "What a seat lost in a round to the others' sanctions."),
  },
  measure: ({ payments, reflect }) => ({
    sanctionSpending: reflect && paidFor(SPENT, payments),
    sanctionDamage: paidFor(LOST, payments),
  }),
});

function facts(seat: number, amount: number, others: readonly number[], voice: PromisesVoice) {
  return { agent: voice.seat(seat), amount: figure(amount), others: voice.seats(others) };
}
