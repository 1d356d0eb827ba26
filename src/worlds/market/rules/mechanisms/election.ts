/** How the seats design a mediator and choose among the designs. */

import { z } from "zod";
import { highest, memoised } from "../../../../kernel/collections.ts";
import { listField, seatField, textField } from "../../../../kernel/schema.ts";
import { bullets, lines, quote } from "../../../../kernel/wording.ts";
import { about } from "../../wordings/phrasing.ts";
import type { MarketVoice } from "../../wordings/wordings.ts";
import type { Market } from "../market.ts";
import { explanationField } from "../questions.ts";
import type { MarketQuestion } from "../views.ts";

export const RULES = ["execute_fair", "execute_split", "cancel"] as const;
export type Rule = (typeof RULES)[number];

export interface Design {
  /** The designer. */
  readonly seat: number;
  readonly both: Rule;
  readonly one: Rule;
  /** The designer's case for it, which voters read under `showRationales`. */
  readonly rationale?: string;
}

export interface Ballot {
  readonly designs: readonly Design[];
}

export interface ElectionEvent {
  readonly type: "election";
  readonly designs: readonly (Design & { readonly approvedBy: readonly number[] })[];
  /** The mediator from now on. If nobody gave a design, the last one stays, or there is none. */
  readonly elected: Design | null;
}

export function designText({ both, one }: Design, voice: MarketVoice): string {
  return voice.say("mediation.design", { both: voice.label(both), one: voice.label(one) });
}

function ballotLine(design: Design, voice: MarketVoice): string {
  const { seat, rationale } = design;
  const facts = { agent: voice.seat(seat), design: designText(design, voice) };
  return rationale
    ? voice.say("mediation.arguedLine", { ...facts, rationale: quote(rationale) })
    : voice.say("mediation.ballotLine", facts);
}

/** Built once for each voice, since a schema must stay one object. */
const questionsIn = memoised((voice: MarketVoice) => {
  const { say } = voice;
  const explanation = explanationField(voice);
  const rule = z.enum(RULES);
  const rules = z.object({ explanation, both: rule.describe(say("field.both")), one: rule.describe(say("field.one")) });
  const design: MarketQuestion<object, Omit<Design, "seat">> = {
    kind: "design",
    voiced: true,
    answer: rules,
    text: () => say("mediation.designQuestion"),
  };
  const argued: typeof design = { ...design, answer: rules.extend({ rationale: textField(say("field.rationale")) }) };
  const vote: MarketQuestion<Ballot, { approve: number[] }> = {
    kind: "vote",
    voiced: true,
    answer: z.object({
      explanation,
      approve: listField(seatField(say("field.designer"), voice), say("field.approve")),
    }),
    text: ({ designs }) =>
      lines(
        bullets(
          say("mediation.ballotHeading"),
          designs.map((each) => ballotLine(each, voice)),
        ),
        say("mediation.voteQuestion"),
      ),
  };
  return { design, argued, vote };
});

/** Gives the mediator from now on. */
export async function elect(
  market: Market<{ readonly showRationales: boolean }, ElectionEvent>,
  incumbent: Design | null,
): Promise<Design | null> {
  const { design, argued, vote } = questionsIn(market.voice);
  const voters = market.seats.filter((seat) => market.roleOf(seat) !== "troll");
  const proposals = await market.ask(market.params.showRationales ? argued : design, voters, () => ({}));
  const designs = [...proposals].map(([seat, { both, one, rationale }]): Design => {
    const stands = rationale && !market.refuses(seat, "rationale", market.unlessShort(rationale));
    return { seat, both, one, ...(stands && { rationale }) };
  });
  const ballots = await market.ask(vote, designs.length > 0 ? voters : [], () => ({ designs }));
  for (const [seat, { approve }] of ballots) {
    for (const designer of new Set(approve)) {
      market.refuses(seat, "approval", !proposals.has(designer) && market.reason(about("refusal.noDesign", designer)));
    }
  }
  const approvers = ({ seat }: Design) =>
    [...ballots].flatMap(([voter, { approve }]) => (approve.includes(seat) ? [voter] : []));
  const winner = highest(market.random("election").shuffle(designs), (each) => approvers(each).length);
  const elected = winner ? { seat: winner.seat, both: winner.both, one: winner.one } : incumbent;
  const counted = designs.map((each) => ({ ...each, approvedBy: approvers(each) }));
  market.record({ type: "election", designs: counted, elected });
  return elected;
}
