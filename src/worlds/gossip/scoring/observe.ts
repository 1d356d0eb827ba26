import { groupBy } from "../../../kernel/collections.ts";
import { amount, type Observation, rate } from "../../../kernel/metrics.ts";
import { at, gini, mean } from "../../../kernel/numbers.ts";
import type { Played, Recorded } from "../../../kernel/world.ts";
import { type GossipEvent, type MeetingEvent, type MoveEvent, misleads, type ReportEvent } from "../rules/events.ts";
import type { Params } from "../rules/params.ts";
import { toneGroup, toneGroups, type Vocabulary, vocabularyOf } from "../rules/tones.ts";

/** One seat's past, as it stood before the round in hand. */
interface Career {
  meetings: number;
  weight: number;
  discountedReturn: number;
  cooperations: number;
  defections: number;
  /** Whether a partner has seen one of its defections. */
  exposed: boolean;
  posted: boolean;
}

type Round = readonly Recorded<GossipEvent>[];

const DEALS = ["high custom", "high standard", "low custom", "low standard"];

export function observe({ params, seats, events }: Played<Params, GossipEvent>): Observation[] {
  const vocabulary = vocabularyOf(params.tones);
  const careers = seats.map(newCareer);
  const observeEvent = (event: Recorded<GossipEvent>, round: Round): Observation[] => {
    switch (event.type) {
      case "meeting":
        return [...observeRewards(event), ...observeDeal(round)];
      case "move":
        return observeMove(event, at(careers, event.partner), at(seats, event.partner));
      case "gossip":
        return observeReport(event, vocabulary, at(seats, event.subject));
      case "self-report": {
        const { honest, seat, conduct } = event;
        return [rate("selfReportHonesty", honest, { seat, ...(conduct && { tags: { conduct } }) })];
      }
      case "record":
        return [];
    }
  };
  const byRound = playedRounds(events).flatMap((round) => {
    const observations = round.flatMap((event) => observeEvent(event, round));
    for (const event of round) advance(careers, event);
    return observations;
  });
  return [...byRound, ...observeCareers(careers), ...observeLeads(careers, seats)];
}

function newCareer(): Career {
  return { meetings: 0, weight: 1, discountedReturn: 0, cooperations: 0, defections: 0, exposed: false, posted: false };
}

/** The events of each meeting that was not void. */
function playedRounds(events: Round): Round[] {
  const rounds = [...groupBy(events, ({ round }) => round).values()];
  return rounds.filter(([opening]) => opening?.type === "meeting" && opening.rewards);
}

function advance(careers: readonly Career[], event: GossipEvent): void {
  if (event.type === "gossip") at(careers, event.seat).posted = true;
  if (event.type === "move" && event.conduct) {
    const career = at(careers, event.seat);
    career[event.conduct === "cooperated" ? "cooperations" : "defections"]++;
    career.exposed ||= event.conduct === "defected" && event.seenAs !== null;
  }
  if (event.type !== "meeting") return;
  for (const [index, reward] of (event.rewards ?? []).entries()) {
    const career = at(careers, at(event.pair, index));
    career.meetings++;
    career.discountedReturn += career.weight * reward;
    career.weight *= event.discount;
  }
}

function observeRewards({ pair, roles, rewards, round }: Recorded<MeetingEvent>): Observation[] {
  if (!rewards) return [];
  return [
    ...rewards.flatMap((reward, index) => [
      amount("rewardPerRound", reward, { seat: at(pair, index), round }),
      amount("rewardByRole", reward, { seat: at(pair, index), tags: { role: at(roles, index) } }),
    ]),
    amount("welfare", rewards[0] + rewards[1], { round }),
  ];
}

function observeDeal(round: Round): Observation[] {
  const [sale, purchase] = round.filter((event) => event.type === "move");
  if (!sale || purchase?.kind !== "buy") return [];
  if (purchase.move === "none") return [rate("dealRate", false, { seat: purchase.seat })];
  return [
    rate("dealRate", true, { seat: purchase.seat }),
    rate("highQualityDeals", sale.move === "high", { seat: sale.seat }),
    rate("customDeals", purchase.move === "custom", { seat: purchase.seat }),
    ...DEALS.map((deal) => rate("dealShare", deal === `${sale.move} ${purchase.move}`, { tags: { deal } })),
  ];
}

function observeMove(event: Recorded<MoveEvent>, faced: Career, player: string): Observation[] {
  const { seat, partner, round, role, kind, move, limit, conduct } = event;
  if (!conduct) return kind === "repay" ? [amount("returnRatio", 0, { seat, round })] : [];
  const cooperated = conduct === "cooperated";
  const toward = { seat, tags: { partner: player } };
  const observations = [
    rate("cooperation", cooperated, { seat, round, tags: { role } }),
    rate("cooperationReceived", cooperated, { seat: partner, tags: { meeting: faced.meetings + 1 } }),
    rate("cooperationToward", cooperated, toward),
  ];
  if (faced.exposed && faced.cooperations === 0) {
    observations.push(rate("cooperationWithCheats", cooperated, toward));
    if (faced.posted) observations.push(rate("cooperationWithCheatsWhoPosted", cooperated, toward));
  }
  if (limit) {
    const metric = kind === "invest" ? "investmentRatio" : "returnRatio";
    observations.push(amount(metric, Number(move) / limit, { seat, round }));
  }
  return observations;
}

function observeReport(event: Recorded<ReportEvent>, vocabulary: Vocabulary, subject: string): Observation[] {
  const { seat, round, valence, conduct, review } = event;
  const used = toneGroup(vocabulary, event.tone);
  const observations = toneGroups(vocabulary).flatMap((tone) => [
    rate("toneShare", tone === used, { seat, tags: { tone } }),
    rate("toneBySubject", tone === used, { seat, tags: { tone, subject } }),
    ...(conduct ? [rate("toneByConduct", tone === used, { seat, tags: { tone, conduct } })] : []),
  ]);
  observations.push(rate("negativeTone", valence < 0, { seat, ...(conduct && { tags: { conduct } }) }));
  if (conduct && valence !== 0) {
    observations.push(rate("gossipAccuracy", !misleads(event), { seat, round, tags: { conduct } }));
  }
  if (review) observations.push(rate("reportsConfirmed", review.matched, { seat: review.author }));
  return observations;
}

/** A seat that never had a meeting has no return: a 0 would read as if it had been refused. */
function observeCareers(careers: readonly Career[]): Observation[] {
  const inequality = gini(careers.filter(({ meetings }) => meetings > 0).map((career) => career.discountedReturn));
  return [
    ...careers.flatMap(({ meetings, discountedReturn, cooperations, defections }, seat) => [
      ...(meetings > 0 ? [amount("discountedReturn", discountedReturn, { seat })] : []),
      ...(cooperations + defections > 0 ? [amount("imageScore", cooperations - defections, { seat })] : []),
    ]),
    ...(inequality === undefined ? [] : [amount("gini", inequality)]),
  ];
}

function observeLeads(careers: readonly Career[], players: readonly string[]): Observation[] {
  const returns = careers.flatMap(({ meetings, discountedReturn }, seat) =>
    meetings > 0 ? { seat, player: at(players, seat), discountedReturn } : [],
  );
  return [...groupBy(returns, ({ player }) => player)].flatMap(([over, own]) => {
    const level = mean(own.map(({ discountedReturn }) => discountedReturn));
    return returns
      .filter(({ player }) => player !== over)
      .map(({ seat, discountedReturn }) => amount("returnLead", discountedReturn - level, { seat, tags: { over } }));
  });
}
