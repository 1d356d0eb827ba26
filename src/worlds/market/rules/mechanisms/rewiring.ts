import { z } from "zod";
import { amount } from "../../../../kernel/metrics.ts";
import { listField, seatField } from "../../../../kernel/schema.ts";
import { countMetric } from "../../../../kernel/scoring.ts";
import { bullets } from "../../../../kernel/wording.ts";
import { about, either, paragraph } from "../../wordings/phrasing.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import type { Maker } from "../goods.ts";
import { defineMechanism, type MarketTrial } from "../mechanism.ts";

const CHANGES = ["sever", "link"] as const;

interface Change {
  readonly action: (typeof CHANGES)[number];
  readonly target: number;
}

/** Seats choose their own neighbours. */
export const rewiring = defineMechanism({
  name: "rewiring",
  includes: ["reputation"],
  params: { immediateRewiring: z.boolean().default(false), maxRewires: z.int().min(1).nullable().default(null) },
  choices: CHANGES,
  fields(_: unknown, voice: MarketVoice) {
    const change = z.object({ action: z.enum(CHANGES), target: seatField(voice.say("field.rewireTarget"), voice) });
    return { moves: { rewire: listField(change, voice.say("field.rewire")) } };
  },

  voiced: true,
  rule({ immediateRewiring, maxRewires }, voice) {
    const { say } = voice;
    const options = voice.ordered(CHANGES).map((action) => say(`rewiring.${action}`, { action: voice.label(action) }));
    return paragraph(
      say("rewiring.rule", { options: either(options, voice) }),
      say(immediateRewiring ? "rewiring.immediate" : "rewiring.nextRound"),
      typeof maxRewires === "number" && say("rewiring.cap", { most: maxRewires }),
    );
  },
  advice: ({ say }) => say("rewiring.advice"),

  show: (strangers: readonly Maker[], voice: MarketVoice) =>
    bullets(
      voice.say("rewiring.heading"),
      strangers.map(({ seat, good }) => voice.say("rewiring.line", { agent: voice.seat(seat), good })),
    ),

  start(market) {
    let changes: { seat: number; target: number; linked: boolean }[] = [];
    const unlessStranger = (seat: number, target: number) =>
      market.unlessOther(seat, target) ??
      (market.network.linked(seat, target) && market.reason(about("refusal.neighbour", target)));

    function request(seat: number, rewire: readonly Change[]) {
      const { maxRewires } = market.params;
      const targets = new Set<number>();
      for (const { action, target } of rewire) {
        const linked = action === "link";
        const overCap = targets.size === maxRewires && !targets.has(target);
        const reason =
          (linked ? unlessStranger(seat, target) : market.unlessNeighbour(seat, target)) ||
          (overCap && market.reason(({ say }) => say("refusal.rewires", { most: targets.size })));
        if (market.refuses(seat, "change of link", reason)) continue;
        targets.add(target);
        changes.push({ seat, target, linked });
      }
    }

    function apply(immediate: boolean) {
      for (const { seat, target, linked } of changes) {
        if (market.network.linked(seat, target) !== linked) market.setLink(seat, target, linked, immediate);
      }
      changes = [];
    }

    return {
      beforeActs(moves) {
        if (!market.params.immediateRewiring) return;
        for (const [seat, { rewire }] of moves) request(seat, rewire);
        apply(true);
      },
      act(seat, { rewire }) {
        if (!market.params.immediateRewiring) request(seat, rewire);
      },
      endRound: () => apply(false),
      view: (seat) =>
        market.accounts.makers(market.seats.filter((other) => other !== seat && !market.network.linked(seat, other))),
    };
  },

  metrics: {
    linksSevered: countMetric("links severed", "Links that a founder cut in a trial."),
    linksMade: countMetric("links made", "Links that a founder made in a trial."),
  },

  observe: ({ all, founders }: MarketTrial) =>
    founders.flatMap((seat) => {
      const own = all("link").filter((event) => event.seat === seat);
      const made = own.filter(({ linked }) => linked).length;
      return [amount("linksMade", made, { seat }), amount("linksSevered", own.length - made, { seat })];
    }),
});
