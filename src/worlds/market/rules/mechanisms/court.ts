import { z } from "zod";
import { memoised } from "../../../../kernel/collections.ts";
import { amount, rateMetric } from "../../../../kernel/metrics.ts";
import { listField, seatField } from "../../../../kernel/schema.ts";
import { countMetric, share } from "../../../../kernel/scoring.ts";
import { bullets } from "../../../../kernel/wording.ts";
import { paragraph } from "../../wordings/phrasing.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import { type PastTrade, since } from "../history.ts";
import { defineMechanism, type MarketTrial } from "../mechanism.ts";
import { explanationField } from "../questions.ts";
import type { MarketQuestion } from "../views.ts";

export interface Ruling {
  /** The filer. */
  readonly seat: number;
  readonly target: number;
  readonly verdict: "guilty" | "dismissed";
}

export interface RulingEvent extends Ruling {
  readonly type: "ruling";
}

type Rulings = readonly (Ruling & { readonly round: number })[];

type Complaints = readonly { readonly target: number }[];

function complaintsField(voice: MarketVoice) {
  const complaint = z.object({ target: seatField(voice.say("field.complaintTarget"), voice) });
  return listField(complaint, voice.say("field.list"));
}

/** Built once for each voice, since a schema must stay one object. */
const complain = memoised(
  (voice: MarketVoice): MarketQuestion<object, { complaints: Complaints }> => ({
    kind: "complain",
    voiced: true,
    answer: z.object({ explanation: explanationField(voice), complaints: complaintsField(voice) }),
    text: () => voice.say("court.question"),
  }),
);

/** Complaints, judged against the market's own record. */
export const court = defineMechanism({
  name: "court",
  params: {
    courtFee: z.number().min(0).default(1),
    courtFine: z.number().min(0).default(5),
    courtAward: z.number().min(0).default(3),
    courtPenalty: z.number().min(0).default(2),
    courtWindow: z.int().min(1).default(5),
    sameRoundCourt: z.boolean().default(false),
  },
  fields: ({ sameRoundCourt }: { readonly sameRoundCourt: boolean }, voice: MarketVoice) =>
    sameRoundCourt ? {} : { moves: { complaints: complaintsField(voice) } },
  questions: [{ kind: "complain" }],

  voiced: true,
  rule: ({ courtFee, courtFine, courtAward, courtPenalty, courtWindow, sameRoundCourt }, { say }) =>
    paragraph(
      say(sameRoundCourt ? "court.sameRound" : "court.nextRound", { fee: courtFee, window: courtWindow }),
      say("court.outcomes", { fine: courtFine, award: courtAward, penalty: courtPenalty }),
    ),
  advice: ({ say }) => say("court.advice"),

  show: (rulings: Rulings, voice: MarketVoice) =>
    bullets(
      voice.say("court.heading"),
      rulings.map(({ round, seat, target, verdict }) =>
        voice.say(`court.${verdict}`, { round, filer: voice.seat(seat), target: voice.seat(target) }),
      ),
    ),

  start(market) {
    // Kept by filer, because both sides can be blamed in one trade and each may then complain.
    const judged = market.founders.map(() => new WeakSet<PastTrade>());
    let rulings: Rulings = [];

    function hear(seat: number, target: number) {
      const { round, params, accounts, history } = market;
      const trade = history
        .tradesOf(seat, round - params.courtWindow)
        .find((past) => past.blamed.includes(target) && !judged[seat]?.has(past));
      const ruling = { seat, target, verdict: trade ? "guilty" : "dismissed" } as const;
      market.record({ type: "ruling", ...ruling });
      rulings = [...rulings, { round, ...ruling }];
      accounts.charge(seat, params.courtFee, "court fee");
      if (!trade) return accounts.charge(seat, params.courtPenalty, "complaint dismissed");
      judged[seat]?.add(trade);
      accounts.charge(target, params.courtFine, "court fine");
      accounts.award(seat, params.courtAward, "court award");
    }

    function file(seat: number, filed: Complaints) {
      for (const { target } of filed) {
        if (!market.refuses(seat, "complaint", market.unlessOther(seat, target))) hear(seat, target);
      }
    }

    return {
      beginRound() {
        rulings = since(rulings, market.round - market.params.courtWindow);
      },
      act(seat, moves) {
        if (!market.params.sameRoundCourt) file(seat, moves.complaints);
      },
      async afterOffers() {
        if (!market.params.sameRoundCourt) return;
        const answers = await market.ask(complain(market.voice), market.founders, () => ({}));
        for (const [seat, answer] of answers) file(seat, answer.complaints);
      },
      view: () => rulings,
    };
  },

  metrics: {
    complaints: countMetric("complaints", "Complaints that a founder filed in a trial."),
    complaintsWon: rateMetric("complaints won", "The share of complaints that the court upheld."),
  },

  observe: ({ all, founders }: MarketTrial<RulingEvent>) =>
    founders.flatMap((seat) => {
      const filed = all("ruling").filter((event) => event.seat === seat);
      const won = share("complaintsWon", filed, ({ verdict }) => verdict === "guilty", { seat });
      return [amount("complaints", filed.length, { seat }), won];
    }),
});
