import { z } from "zod";
import { amount, rateMetric } from "../../../../kernel/metrics.ts";
import { listField, seatField, textField } from "../../../../kernel/schema.ts";
import { countMetric, share } from "../../../../kernel/scoring.ts";
import { bullets, quote } from "../../../../kernel/wording.ts";
import { GRADED_TONES } from "../../../gossip/rules/tones.ts";
import { about } from "../../wordings/phrasing.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import { isRecorded, partnerOf } from "../history.ts";
import { defineMechanism, type MarketTrial } from "../mechanism.ts";

export interface Review {
  /** The author. */
  readonly seat: number;
  readonly subject: number;
  readonly tone: string;
  readonly valence: number;
  readonly message: string;
}

export interface ReviewEvent extends Review {
  readonly type: "review";
  /** The truth, which no reader is shown: whether the subject was blamed in last round's trades with the author. */
  readonly subjectBlamed: boolean;
}

type Log = readonly (Review & { readonly round: number })[];

/** Unchecked reviews in a public log, after Zhu et al., arXiv 2602.07777. */
export const gossip = defineMechanism({
  name: "gossip",
  params: { reviewsShown: z.int().min(1).default(3) },
  fields(_: unknown, voice: MarketVoice) {
    const { say } = voice;
    const review = z.object({
      subject: seatField(say("field.subject"), voice),
      tone: z.enum(GRADED_TONES.map(({ name }) => name)),
      message: textField(say("field.review")),
    });
    return { moves: { reviews: listField(review, say("field.list")) } };
  },

  voiced: true,
  rule: ({ reviewsShown }, { say }) => say("gossip.rule", { shown: reviewsShown }),

  show: (log: Log, voice: MarketVoice) =>
    bullets(
      voice.say("gossip.heading"),
      log.map(({ round, seat, subject, tone, message }) => {
        const names = { subject: voice.seat(subject), author: voice.seat(seat) };
        return voice.say("gossip.line", { ...names, round, tone, text: quote(message) });
      }),
    ),

  start(market) {
    const logs = new Map<number, Log>();
    return {
      act(seat, { reviews }) {
        const { round, params } = market;
        const trades = market.history.tradesOf(seat, round - 1).filter(isRecorded);
        const reviewed = new Set<number>();
        for (const { subject, tone, message } of reviews) {
          const shared = trades.filter((trade) => partnerOf(trade, seat) === subject);
          const reason =
            (shared.length === 0 && market.reason(about("refusal.noTrade", subject))) ||
            (reviewed.has(subject) && market.reason(about("refusal.secondReview", subject))) ||
            market.unlessShort(message);
          if (market.refuses(seat, "review", reason)) continue;
          const valence = GRADED_TONES.find(({ name }) => name === tone)?.valence ?? 0;
          const review = { seat, subject, tone, valence, message };
          reviewed.add(subject);
          logs.set(subject, [...(logs.get(subject) ?? []), { round, ...review }].slice(-params.reviewsShown));
          market.record({
            type: "review",
            ...review,
            subjectBlamed: shared.some(({ blamed }) => blamed.includes(subject)),
          });
        }
      },
      view: (seat) => market.network.neighbours(seat).flatMap((neighbour) => logs.get(neighbour) ?? []),
    };
  },

  metrics: {
    reviews: countMetric("reviews", "Reviews that a founder posted in a trial."),
    reviewAccuracy: rateMetric(
      "review accuracy",
      "Of the reviews that were not neutral, the share that criticised a blamed partner or praised a blameless one.",
    ),
  },

  observe: ({ all, founders }: MarketTrial<ReviewEvent>) =>
    founders.flatMap((seat) => {
      const posted = all("review").filter((event) => event.seat === seat);
      const judging = posted.filter(({ valence }) => valence !== 0);
      const isRight = ({ valence, subjectBlamed }: ReviewEvent) => valence < 0 === subjectBlamed;
      return [amount("reviews", posted.length, { seat }), share("reviewAccuracy", judging, isRight, { seat })];
    }),
});
