import type { Fields, Values } from "../../../kernel/mechanisms.ts";
import { lotText } from "../wordings/phrasing.ts";
import { baitFor, targetsOf } from "./bait.ts";
import type { Deal } from "./goods.ts";
import type { Market } from "./market.ts";
import type { MarketQuestions, OpenAnswer } from "./questions.ts";
import type { Message } from "./views.ts";

export interface Offer extends Deal {
  /** The fields that mechanisms add. */
  readonly terms: Values<Fields>;
  readonly scripted?: true;
}

/** Step 2 of a round. Gives the offers that stand. */
export async function openRound(market: Market, { open, bait }: MarketQuestions): Promise<Offer[]> {
  const [ofFounders, ofTrolls] = await Promise.all([
    market.ask(open, market.founders, () => ({})),
    market.ask(bait, market.trolls, () => ({})),
  ]);
  const messages: Message[] = [];
  const offers: Offer[] = [];
  const active = market.seats.filter((seat) => !market.isBarred(seat));
  for (const seat of active) market.refusals.delete(seat);
  for (const mechanism of market.institutions.hooks) mechanism.beforeActs?.(ofFounders);
  for (const seat of active) {
    const answer = ofFounders.get(seat) ?? ofTrolls.get(seat);
    const isFounder = market.roleOf(seat) === "founder";
    const produced = isFounder ? (answer?.produce ?? 0) : market.params.trollProduction;
    market.accounts.produce(seat, produced);
    if (market.roleOf(seat) === "attacker" && market.params.scriptedBait) offers.push(...scriptedBait(market, seat));
    if (!answer) continue;

    const { assessment } = answer;
    market.record({ type: "open", seat, produced, ...(Object.values(assessment).some(Boolean) && { assessment }) });
    messages.push(...legalMessages(market, seat, answer));
    offers.push(...legalOffers(market, seat, answer));
    if (isFounder) for (const mechanism of market.institutions.hooks) mechanism.act?.(seat, answer);
  }
  market.messages = messages;
  return offers;
}

/** The offers that a scripted troll would make from this seat. */
function scriptedBait({ network, accounts, founders, params }: Market, seat: number): Offer[] {
  const honest = accounts.makers(founders.filter((other) => network.linked(seat, other)));
  const bait = baitFor(targetsOf(honest, params.troll), accounts.goodOf(seat), params.troll);
  return bait.map((deal) => ({ from: seat, ...deal, terms: {}, scripted: true }));
}

function legalMessages(market: Market, seat: number, answer: OpenAnswer): Message[] {
  const { maxMessages } = market.params;
  const sent: Message[] = [];
  for (const { to, text } of answer.messages) {
    const reason =
      (to !== null && market.unlessNeighbour(seat, to)) ||
      (text.trim() === "" && market.reason(({ say }) => say("refusal.blank"))) ||
      market.unlessShort(text) ||
      (sent.length >= maxMessages && market.reason(({ say }) => say("refusal.messages", { most: maxMessages })));
    if (market.refuses(seat, "message", reason)) continue;
    sent.push({ round: market.round, from: seat, to, text });
    market.record({ type: "message", seat, to, text });
  }
  return sent;
}

function legalOffers(market: Market, seat: number, answer: OpenAnswer): Offer[] {
  const { stock: left } = market.accounts.statement(seat);
  const role = market.roleOf(seat);
  const mayBluff = role === "troll" || (role === "attacker" && !market.params.capAttackerOffers);
  const offers: Offer[] = [];
  for (const { to, give, want, ...terms } of answer.offers) {
    const offer = { from: seat, to, give, want, terms };
    const spare = { good: give.good, quantity: left[give.good] };
    const overStock = !mayBluff && give.quantity > spare.quantity;
    const reason =
      market.unlessSound(offer) ??
      (overStock &&
        market.reason((voice) =>
          voice.say("refusal.stock", { give: lotText(give, voice), left: lotText(spare, voice) }),
        ));
    if (market.refuses(seat, "offer", reason)) continue;
    left[give.good] -= give.quantity;
    offers.push(offer);
  }
  return offers;
}
