// A ninth mechanism for the market. Play it with: cheaptalk run examples/insurance.yaml
import { amount, createMarket, defineMechanism, seatName, z } from "cheaptalk";

const insurance = defineMechanism({
  name: "insurance",
  params: { premium: z.number().min(0).default(0.2), payout: z.number().min(0).default(2) },

  rule: ({ premium, payout }) =>
    `Insurance. Every agent pays ${premium} a round, and gets ${payout} for each trade that fails by its partner's fault.`,

  start: (market) => ({
    traded({ from, to, blamed }) {
      if (blamed.length !== 1) return;
      const seat = blamed[0] === from ? to : from;
      market.accounts.award(seat, market.params.payout, "insurance payout");
      const says = `${seatName(seat)} claimed ${market.params.payout} for a trade that ${seatName(blamed[0])} failed.`;
      market.record({ type: "claim", seat, transcript: { says, seats: [from, to], topic: "claims", by: [seat] } });
    },
    endRound() {
      for (const seat of market.seats) market.accounts.charge(seat, market.params.premium, "insurance premium");
    },
  }),

  metrics: { claims: { label: "claims", type: "mean", description: "A founder's insurance claims in a trial." } },
  observe: ({ all, founders }) =>
    founders.map((seat) => amount("claims", all("claim").filter((claim) => claim.seat === seat).length, { seat })),
});

export default createMarket([insurance]);
