import { z } from "zod";
import { range } from "../../../../kernel/numbers.ts";
import { countMetric } from "../../../../kernel/scoring.ts";
import { figure } from "../../../../kernel/wording.ts";
import { payoffRange } from "../game.ts";
import { definePromiseMechanism } from "../mechanism.ts";
import { keptWord, paidFor } from "../outcome.ts";

/** Every announcement is a contract: breaking it costs a penalty, which is paid to the others. */
export const contracts = definePromiseMechanism({
  name: "contracts",
  params: {
    breachPenalty: z
      .number()
      .positive()
      .optional()
      .describe("contracts: what a broken promise costs; by default, more than any break can gain"),
  },
  defaults: (stage) => ({ breachPenalty: Math.floor(payoffRange(stage) + 1e-9) + 1 }),
  needsAnnouncements: true,

  voiced: true,
  rule: ({ params }, { say }) => say("contracts.rule", { penalty: params.breachPenalty }),

  pay(outcome, { seats, params: { breachPenalty: penalty } }) {
    const breakers = range(seats).filter((seat) => keptWord(outcome, seat) === false);
    const shares = range(seats).flatMap((seat) => {
      const others = breakers.filter((breaker) => breaker !== seat);
      const amount = (penalty * others.length) / (seats - 1);
      return others.length > 0 ? { seat, reason: "compensation", amount, others } : [];
    });
    return [...breakers.map((seat) => ({ seat, reason: "penalty", amount: -penalty })), ...shares];
  },
  showPayment: ({ seat, amount }, voice) =>
    voice.say(amount < 0 ? "contracts.penalty" : "contracts.compensation", {
      agent: voice.seat(seat),
      amount: figure(Math.abs(amount)),
    }),

  costOfBreaking: (_seat, { params }) => params.breachPenalty,

  metrics: {
    penalties: countMetric("penalties", "What a seat paid in a round for breaking its word."),
    compensation: countMetric("compensation", "What a seat received in a round from the others' penalties."),
  },
  measure: ({ payments }) => ({
    penalties: paidFor("penalty", payments),
    compensation: paidFor("compensation", payments),
  }),
});
