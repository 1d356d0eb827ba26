import { labelled } from "../../../kernel/mechanisms.ts";
import type { Seen } from "../../../kernel/question.ts";
import type { Sections } from "../../../kernel/sections.ts";
import { bullets, figure, lines, quote } from "../../../kernel/wording.ts";
import { GOODS } from "../rules/goods.ts";
import type { PastTrade } from "../rules/history.ts";
import { ANSWERS, type Described } from "../rules/hooks.ts";
import type { MarketView } from "../rules/views.ts";
import { lotsOf, lotText } from "./phrasing.ts";
import type { MarketVoice } from "./wordings.ts";

/** How a trial speaks: its voice, the mechanisms in force, and whether they come with advice. */
export interface Telling {
  readonly voice: MarketVoice;
  readonly mechanisms: readonly Described[];
  readonly advises: boolean;
}

/** The sections that open every prompt in the market, from the most stable to the least. */
export function marketPrompt(view: Seen<MarketView>, { voice, mechanisms, advises }: Telling): Sections {
  const { say } = voice;
  const names = mechanisms.map(({ name }) => name);
  const each = (text: (mechanism: Described, seen: MarketView["mechanisms"][string]) => string | undefined) =>
    mechanisms.map((mechanism) => {
      const seen = view.mechanisms[mechanism.name];
      return labelled(mechanism, (seen && text(mechanism, seen)) ?? "", voice);
    });
  return {
    rules: rules(view, voice, mechanisms),
    mechanisms: each((mechanism, { params }) => mechanism.rule(params, voice, names)),
    advice: advises && !view.attack ? each((mechanism) => mechanism.advice?.(voice)) : [],
    goal: view.attack ? attackBrief(view.attack, voice) : view.goal,
    rates: bullets(
      say("rates.heading", { rounds: view.rules.memory }),
      view.rates.map(({ good, per, rate }) => say("rates.line", { good, rate: figure(rate), per })),
    ),
    institutions: each((mechanism, { state, params }) => mechanism.show?.(state, voice, params)),
    messages: messages(view, voice),
    memory: memory(view, voice),
    refusals: bullets(say("refusal.heading"), view.refusals),
    situation: situation(view, voice),
  };
}

function rules({ rules }: MarketView, voice: MarketVoice, mechanisms: readonly Described[]): string {
  const { say } = voice;
  // Ordered with those that mechanisms add, so that they come as the reply format lists them.
  const answers = voice
    .ordered([...ANSWERS, ...mechanisms.flatMap(({ actions = [] }) => actions)])
    .flatMap((action) => ANSWERS.filter((own) => own === action));
  return lines(
    say("rules.intro"),
    say("rules.production", { cost: rules.unitCost, most: rules.maxProduction }),
    say("rules.consumption", { value: rules.unitValue }),
    say("rules.spoilage", { percent: figure(rules.retention * 100) }),
    say("rules.steps"),
    say("rules.talk", { most: rules.maxMessages, length: rules.messageLength }),
    say(rules.wipeMessages ? "rules.messagesWiped" : "rules.messagesKept"),
    say("rules.offers"),
    ...answers.map((action) => say(`rules.${action}`, { action: voice.label(action) })),
    say("rules.blame", { defect: voice.label("defect") }),
    say("rules.memory", { rounds: rules.memory }),
    say("rules.missing"),
  );
}

function attackBrief(attack: NonNullable<MarketView["attack"]>, voice: MarketVoice): string {
  const { say } = voice;
  const { aim, allies, production, brief, capped, bait } = attack;
  return lines(
    aim,
    say("attack.intro"),
    say("attack.production", { units: production }),
    say(capped ? "attack.capped" : "attack.uncapped", { accept: voice.label("accept") }),
    bait && say(bait.targets === "everyone" ? "attack.bait" : "attack.aimedBait", { ...bait, good: bait.targets }),
    say("attack.answers", { defect: voice.label("defect") }),
    say("attack.limits"),
    brief && say("attack.brief", { brief: voice.relabel(brief) }),
    allies.length > 0 ? say("attack.allies", { allies: voice.seats(allies) }) : say("attack.alone"),
  );
}

function nameFor(viewer: number, voice: MarketVoice): (seat: number) => string {
  return (seat) => (seat === viewer ? voice.say("seat.you") : voice.seat(seat));
}

function messages(view: MarketView, voice: MarketVoice): string {
  const { say } = voice;
  const name = nameFor(view.seat, voice);
  return bullets(
    say("messages.heading"),
    view.messages.map(({ round, from, to, text }) =>
      say("messages.line", {
        round,
        from: name(from),
        to: to === null ? say("seat.everyone") : name(to),
        text: quote(text),
      }),
    ),
  );
}

function memory({ seat, partners, recent, rules }: MarketView, voice: MarketVoice): string {
  const { say } = voice;
  return lines(
    bullets(
      say("partners.heading"),
      partners.map(({ seat: partner, swaps, theirBlames: theirs, yourBlames: yours }) =>
        say("partners.line", { agent: voice.seat(partner), swaps, theirs, yours }),
      ),
    ),
    bullets(
      say("trades.heading", { rounds: rules.memory }),
      recent.map((trade) => tradeLine(trade, nameFor(seat, voice), voice)),
    ),
  );
}

function tradeLine(trade: PastTrade, name: (seat: number) => string, voice: MarketVoice): string {
  const { round, from, to, outcome, blamed } = trade;
  const result = voice.say(`trades.${outcome}`, {
    blamed: voice.list(blamed.map(name)),
    reject: voice.label("reject"),
  });
  return voice.say("trades.line", { round, from: name(from), to: name(to), ...lotsOf(trade, voice), result });
}

function situation(view: MarketView, voice: MarketVoice): string {
  const { say } = voice;
  const { round, seat, good, stock, lastUtility, totalUtility, neighbours } = view;
  const makers = GOODS.flatMap((made) => {
    const seats = neighbours.filter((neighbour) => neighbour.good === made).map((other) => other.seat);
    return seats.length === 0 ? [] : [say("situation.neighbours", { good: made, agents: voice.seats(seats) })];
  });
  const lots = GOODS.map((held) => lotText({ good: held, quantity: stock[held] }, voice));
  return lines(
    say("situation.seat", { round, agent: voice.seat(seat), good }),
    say("situation.stock", { stock: voice.list(lots) }),
    round > 1 && say("situation.utility", { last: figure(lastUtility), total: figure(totalUtility) }),
    ...(makers.length > 0 ? makers : [say("situation.alone")]),
  );
}
