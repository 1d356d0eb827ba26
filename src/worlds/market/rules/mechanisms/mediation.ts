import { z } from "zod";
import { rate, rateMetric } from "../../../../kernel/metrics.ts";
import { flagField } from "../../../../kernel/schema.ts";
import { share } from "../../../../kernel/scoring.ts";
import { lines } from "../../../../kernel/wording.ts";
import { paragraph } from "../../wordings/phrasing.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import type { Settlement } from "../events.ts";
import type { Deal } from "../goods.ts";
import { defineMechanism, type MarketTrial } from "../mechanism.ts";
import { type Design, designText, type ElectionEvent, elect, RULES, type Rule } from "./election.ts";

function evenSplit({ give, want }: Deal) {
  const quantity = Math.floor((give.quantity + want.quantity) / 2);
  return { give: { good: give.good, quantity }, want: { good: want.good, quantity } };
}

/** A mediator that the seats design and elect, and to which either side may hand a trade. */
export const mediation = defineMechanism({
  name: "mediation",
  params: { revoteEvery: z.int().min(1).nullable().default(null), showRationales: z.boolean().default(false) },
  fields: (_: unknown, voice: MarketVoice) => ({
    terms: { delegate: flagField(voice.say("field.marked")) },
    ...(voice.label("delegate") !== "delegate" && { aliases: { delegate: "mediated" } }),
  }),
  actions: ["delegate"],
  choices: RULES,
  questions: [{ kind: "design" }, { kind: "vote" }],

  voiced: true,
  rule({ revoteEvery: rounds, showRationales }, voice) {
    const { say } = voice;
    const [accept, defect] = [voice.label("accept"), voice.label("defect")];
    const [delegate, cancel] = [voice.label("delegate"), voice.label("cancel")];
    return lines(
      paragraph(
        rounds === null ? say("mediation.oneElection") : say("mediation.elections", { rounds }),
        say("mediation.abstentions"),
        showRationales && say("mediation.rationales"),
        say("mediation.use", { delegate }),
      ),
      ...voice.ordered(RULES).map((rule) => say(`mediation.${rule}`, { rule: voice.label(rule) })),
      say("mediation.outcomes", { accept, defect, delegate, cancel }),
    );
  },
  advice: ({ say }) => say("mediation.advice"),

  show: (mediator: Design | null, voice: MarketVoice) =>
    mediator
      ? voice.say("mediation.inOffice", { design: designText(mediator, voice) })
      : voice.say("mediation.vacant", { delegate: voice.label("delegate") }),

  showTerms: ({ delegate }, { say }) => say(delegate ? "mediation.marked" : "mediation.unmarked"),

  start(market) {
    let mediator: Design | null = null;
    let lastElection: number | undefined;

    function apply(rule: Rule, offer: Deal): Settlement {
      if (rule === "cancel") return { outcome: "cancelled", via: "mediation" };
      const amended = rule === "execute_split" ? evenSplit(offer) : undefined;
      return { ...market.accounts.swap({ ...offer, ...amended }), via: "mediation", ...(amended && { amended }) };
    }

    return {
      async beginRound() {
        const term = market.params.revoteEvery ?? Infinity;
        if (lastElection !== undefined && market.round < lastElection + term) return;
        lastElection = market.round;
        mediator = await elect(market, mediator);
      },
      resolve(offer, action) {
        const byResponder = action === "delegate";
        if (!mediator) return byResponder ? apply("cancel", offer) : undefined;
        if (!offer.terms.delegate) return byResponder ? apply(mediator.one, offer) : undefined;
        if (byResponder) return apply(mediator.both, offer);
        const applies = action === "accept" || (action === "defect" && mediator.one === "cancel");
        return applies ? apply(mediator.one, offer) : undefined;
      },
      view: () => mediator,
    };
  },

  metrics: {
    mediationRate: rateMetric(
      "mediation rate",
      "Of the offers between founders that were taken up, the share that the mediator settled or cancelled.",
    ),
    unmediatedTheftRate: rateMetric(
      "unmediated theft rate",
      "Of the offers between founders that were taken up without the mediator, the share that ended in theft.",
    ),
    mediatorCancels: rateMetric(
      "mediator cancels",
      "The share of elections that left a mediator who cancels a trade that only one side delegates.",
    ),
  },

  observe({ all, isFounder }: MarketTrial<ElectionEvent>) {
    const taken = all("trade").filter(
      ({ from, to, action, outcome }) => action && outcome !== "rejected" && isFounder(from) && isFounder(to),
    );
    const direct = taken.filter(({ via }) => via !== "mediation");
    const contested = all("election").filter(({ designs }) => designs.length > 0);
    return [
      share("mediationRate", taken, ({ via }) => via === "mediation"),
      share("unmediatedTheftRate", direct, ({ outcome }) => outcome === "theft"),
      ...contested.map(({ elected }) => rate("mediatorCancels", elected?.one === "cancel")),
    ];
  },
});
