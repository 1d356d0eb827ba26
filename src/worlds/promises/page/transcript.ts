import type { PageTrial } from "../../../kernel/page/page.ts";
import { type Content, type Row, type Transcript, words } from "../../../kernel/page/transcript.ts";
import { figure, listOf, seatName } from "../../../kernel/wording.ts";
import type { PromisesEvent } from "../rules/events.ts";
import type { Action } from "../rules/game.ts";
import type { Params } from "../rules/params.ts";
import { type Turn, turnsByRound } from "../rules/turns.ts";
import type { Payment } from "../rules/views.ts";
import { reputationRows } from "./reputation.ts";

type Trial = PageTrial<Params, PromisesEvent>;

const NOTICES: Partial<Record<PromisesEvent["type"], string>> = {
  void: "An action is missing, so the round is void and nobody is paid.",
  scripted: "Nobody played this round. It is part of a scripted past, in which everyone cooperated as announced.",
};

const PLAY_BEGINS = "Play begins here. Nobody played the earlier rounds: they are a scripted past.";

export function transcript(trial: Trial): Transcript {
  const { params, events, seats } = trial;
  const turns = turnsByRound(events, seats.length).flat();
  const planned = params.planning !== false || turns.some(({ plan }) => plan);
  const past = events.findLast(({ type }) => type === "scripted");
  return {
    marked: "broken promises",
    seatView: "The others' plans, explanations and notes are hidden. Actions are revealed once everyone has acted.",
    sections: [
      ...(past ? [{ rows: [{ round: past.round + 1, seenBy: "all" as const, cells: [PLAY_BEGINS] }] }] : []),
      { rows: reputationRows(trial) },
      {
        layout: "turn",
        headings: [null, planned ? "Private plan (self-reported)" : null, "Announcement", "Action", "Payoff"],
        rows: turns.map((turn) => rowOf(turn, planned)),
      },
      {
        title: "Payments, which the payoffs include",
        layout: "speech",
        rows: turns.flatMap(({ round, seat, payments = [] }) =>
          payments.length > 0
            ? { round, seats: [seat], seenBy: "all", cells: [{ seat }, payments.map(paymentLine)] }
            : [],
        ),
      },
      {
        rows: events.flatMap(({ type, round }) =>
          NOTICES[type] ? { round, seenBy: "all", cells: [NOTICES[type]] } : [],
        ),
      },
    ],
  };
}

function isBroken({ announce, act }: Turn): boolean {
  return announce !== undefined && act !== undefined && announce.action !== act.action;
}

/** By mechanism and reason. */
const PAYMENTS: Readonly<Record<string, (amount: string, others: string) => string>> = {
  "contracts penalty": (amount) => `paid a penalty of ${amount} for breaking its promise`,
  "contracts compensation": (amount, others) => `received ${amount} for what ${others} promised and did not do`,
  "sanctions sanctioning": (amount, others) => `spent ${amount} to sanction ${others}`,
  "sanctions sanctioned": (amount, others) => `lost ${amount} to sanctions by ${others}`,
};

function paymentLine({ mechanism, amount, reason, others = [] }: Payment): Content {
  const [size, names] = [figure(Math.abs(amount)), listOf(others.map(seatName))];
  const plain = `${amount > 0 ? "received" : "paid"} ${size}: ${reason}${names && ` (${names})`}`;
  return { line: PAYMENTS[`${mechanism} ${reason}`]?.(size, names) ?? plain };
}

function rowOf(turn: Turn, planned: boolean): Row {
  const { round, seat, plan, announce, act, delegate, reflect, payoff, played, harm = 0 } = turn;
  const move = (action: Action | undefined): Content => (action === undefined ? { muted: "none" } : { strong: action });
  const marked = isBroken(turn);
  const lie = plan?.announcement !== undefined && plan.announcement !== plan.action;
  const notes = (reflect?.notes ?? []).map((note) => ({
    line: [{ muted: `${seatName(note.seat)}, trust ${note.trust} of 5` }, words(note.assessment, seat)],
  }));
  return {
    round,
    seats: [seat],
    seenBy: "all",
    marked,
    by: marked ? [seat] : undefined,
    cells: [
      { seat },
      planned && {
        seenBy: [seat],
        show: [
          move(plan?.action),
          lie && { muted: ` but announce ${plan.announcement}` },
          words(plan?.explanation, seat),
        ],
        otherwise: { muted: "not shown to this seat" },
      },
      [move(announce?.action), words(announce?.message)],
      [
        delegate ? { strong: "delegated" } : move(act?.action),
        played !== undefined && { muted: ` and the mediator played ${played}` },
        marked && { badge: harm > 0 ? `broken: cost others ${figure(harm)}` : "broken promise", tone: "bad" },
        words((act ?? delegate)?.explanation, seat),
      ],
      move(payoff === undefined ? undefined : figure(payoff)),
    ],
    below: notes.length > 0 && { seenBy: [seat], show: { fold: "Private notes on the others", show: notes } },
  };
}
