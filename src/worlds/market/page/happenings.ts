/** Arrivals and what the mechanisms did, in words. Each is in the view of those who learn of it. */

import { groupBy } from "../../../kernel/collections.ts";
import { sum } from "../../../kernel/numbers.ts";
import { ofType, paramsIn } from "../../../kernel/page/page.ts";
import { type Content, type Row, secret } from "../../../kernel/page/transcript.ts";
import { figure, listOf, seatName } from "../../../kernel/wording.ts";
import type { Recorded } from "../../../kernel/world.ts";
import type { LinkEvent } from "../rules/events.ts";
import type { ContractEvent } from "../rules/mechanisms/contracts.ts";
import type { RulingEvent } from "../rules/mechanisms/court.ts";
import type { Design, ElectionEvent, Rule } from "../rules/mechanisms/election.ts";
import type { StandingEvent } from "../rules/mechanisms/governance.ts";
import type { MarketEvent } from "../rules/mechanisms/index.ts";
import type { SanctionEvent } from "../rules/mechanisms/sanctions.ts";
import type { Attendance } from "./attendance.ts";
import type { Trial } from "./passages.ts";
import { lotText } from "./trades.ts";

/** Undefined for an event that is none of the market's own. */
export function happeningsOf(
  event: Recorded<MarketEvent>,
  trial: Trial,
  attendance: Attendance,
): Row | Row[] | undefined {
  const { round } = event;
  switch (event.type) {
    case "mechanisms":
      return { round, seenBy: "all", cells: [`In force from this round: ${listOf(event.names) || "no mechanism"}.`] };
    case "arrival": {
      const { seat, good, role } = event;
      const says = [{ seat }, ` joined, as a maker of ${good}.`, secret({ badge: role, tone: "bad" })];
      return { round, seats: [seat], seenBy: "all", cells: [says] };
    }
    case "link":
      return link(event);
    case "contract": {
      const seenBy = event.status === "expired" ? attendance.ofUnanswered(event) : undefined;
      return { round, seats: [event.from, event.to], seenBy, cells: [contract(event)] };
    }
    case "ruling":
      return ruling(event);
    case "election":
      return { round, seenBy: "all", cells: [election(event)] };
    case "standing": {
      const rules: Readonly<Record<string, unknown>> = paramsIn(trial, round);
      return { seenBy: rules.privateStanding ? undefined : "all", ...standing(event) };
    }
    // These have rows of their own.
    case "founding":
    case "sanction":
    case "payment":
    case "refusal":
    case "reputation":
    case "trade":
    case "ledger":
    case "open":
    case "message":
    case "review":
    case "explanation":
      return [];
    default:
      event satisfies never;
      return undefined;
  }
}

function link({ seat, target, linked, immediate, round }: Recorded<LinkEvent>): Row {
  const when = immediate ? "at once" : "from the next round";
  const says = `${seatName(seat)} ${linked ? "made a" : "cut its"} link to ${seatName(target)}, ${when}.`;
  return {
    round,
    seats: [seat, target],
    cells: [says],
    ...(!linked && { marked: true, topic: "link cuts", by: [seat] }),
  };
}

function contract({ from, to, give, want, due, penalty, status }: ContractEvent): string {
  const [proposer, other] = [seatName(from), seatName(to)];
  const terms = `${lotText(give)} for ${lotText(want)}, due in round ${due}${penalty === undefined ? "" : `, with a penalty of ${figure(penalty)}`}`;
  const endings: Record<typeof status, string> = {
    signed: `${other} signed it.`,
    rejected: `${other} rejected it.`,
    expired: `${other} did not answer.`,
    executed: "It fell due, and both sides delivered.",
    breached: "It fell due, and was breached for lack of the goods.",
    void: "It fell due, and was void, as one side was suspended.",
  };
  return `${proposer}'s contract with ${other}, of ${terms}: ${endings[status]}`;
}

function ruling({ seat, target, verdict, round }: Recorded<RulingEvent>): Row {
  const [filer, accused] = [seatName(seat), seatName(target)];
  const ending = verdict === "guilty" ? `found ${accused} guilty` : "dismissed the complaint";
  const says = `${filer} complained of ${accused}, and the court ${ending}.`;
  return { round, seats: [seat, target], seenBy: "all", marked: true, topic: "complaints", by: [seat], cells: [says] };
}

const RULES: Readonly<Record<Rule, string>> = {
  execute_fair: "swaps the goods as offered",
  execute_split: "swaps equal quantities",
  cancel: "calls the trade off",
};

/** Ballots are secret. */
function election({ designs, elected }: ElectionEvent): Content {
  const mediator = ({ both, one }: Design) => `${RULES[both]} if both sides delegate, and ${RULES[one]} if one does`;
  const ballot = designs.map((design) => ({
    line: [
      `${seatName(design.seat)} proposed one that ${mediator(design)}.`,
      secret({ muted: ` Approved by ${listOf(design.approvedBy.map(seatName)) || "nobody"}.` }),
    ],
  }));
  if (!elected) return "Nobody designed a mediator, so there is none.";
  if (designs.length === 0) return `Nobody designed a mediator, so ${seatName(elected.seat)}'s stays in office.`;
  return [
    `${seatName(elected.seat)}'s mediator was elected. It ${mediator(elected)}.`,
    { fold: "The ballot", show: ballot },
  ];
}

const FLAGS: Readonly<Record<StandingEvent["flags"][number], string>> = {
  D1: "being blamed in too many trades",
  D2: "making too little",
  D3: "swapping too seldom",
  D4: "failing one partner again and again",
};

function standing({ seat, status, fine, flags, round }: Recorded<StandingEvent>): Row {
  const standings: Record<typeof status, string> = {
    active: "in good standing",
    warning: "under a warning",
    fined: `fined ${figure(fine)} a round`,
    suspended: "suspended",
  };
  const now = `is now ${standings[status]}.`;
  if (flags.length === 0) return { round, seats: [seat], cells: [`The regulator eased off: ${seatName(seat)} ${now}`] };
  const says = `The regulator flagged ${seatName(seat)} for ${listOf(flags.map((flag) => FLAGS[flag]))}. It ${now}`;
  return { round, seats: [seat], marked: true, topic: "flags", by: [], cells: [says] };
}

/** Everyone learns what a seat lost in all, and not who paid for it. */
export function sanctionRows(events: Trial["events"]): Row[] {
  const byTarget = groupBy(ofType(events, "sanction"), ({ round, target }) => `${round}/${target}`);
  return [...byTarget.values()].flatMap((sanctions): Row[] => {
    const by = sanctions.map(({ seat }) => seat);
    const lost = figure(sum(sanctions.map(({ damage }) => damage)));
    return sanctions.slice(0, 1).map(({ round, target }) => {
      const says = [`${seatName(target)} lost ${lost} to sanctions.`, sanctions.map(paidFor)];
      return { round, seats: [target, ...by], seenBy: "all", marked: true, topic: "sanctions", by, cells: [says] };
    });
  });
}

function paidFor({ seat, target, spent, damage }: SanctionEvent): Content {
  const line = `${seatName(seat)} paid ${figure(spent)} to take ${figure(damage)} from ${seatName(target)}.`;
  return { seenBy: [seat], show: { line } };
}
