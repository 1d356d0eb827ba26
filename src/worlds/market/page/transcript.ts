import { groupBy, unique } from "../../../kernel/collections.ts";
import { counted } from "../../../kernel/format.ts";
import { ofType } from "../../../kernel/page/page.ts";
import { type Row, secret, type Transcript, words } from "../../../kernel/page/transcript.ts";
import { listOf, seatName } from "../../../kernel/wording.ts";
import { Attendance } from "./attendance.ts";
import { founding, ledger, payments, refusals, reputations } from "./books.ts";
import { happeningsOf, sanctionRows } from "./happenings.ts";
import { neighboursIn, networkOf } from "./network.ts";
import { otherEventRow } from "./other-events.ts";
import { type Trial, type Writing, writingsIn } from "./passages.ts";
import { tradeRow } from "./trades.ts";

export function transcript(trial: Trial): Transcript {
  const { events } = trial;
  const network = networkOf(events);
  const neighbours = neighboursIn(network);
  const attendance = new Attendance(trial);
  const happenings = [
    ...events.flatMap((event) => happeningsOf(event, trial, attendance) ?? otherEventRow(event)),
    ...sanctionRows(events),
    ...attendance.rows(),
  ];
  return {
    marked: listOf(["thefts", "shortfalls", ...unique(happenings.flatMap(({ topic }) => topic ?? []))]),
    seatView:
      "These are the seat's own books, trades, contracts and links, the messages that it sent or could read, the reviews of its neighbours, and what the mechanisms made public.",
    narrows: true,
    kinds: ["design", "vote", "open"],
    milestones: [...groupBy(ofType(events, "arrival"), ({ round }) => round)].map(([round, trolls], index) => ({
      round,
      text: `Wave ${index + 1}: ${counted(trolls.length, "troll")}`,
    })),
    sections: [
      {
        title: "Trades",
        layout: "table",
        headings: ["Outcome", "Proposer", "Gives", "Wants", "Responder", "Answer"],
        first: 12,
        rows: ofType(events, "trade").map((trade) => tradeRow(trade, attendance)),
      },
      { title: "Arrivals and mechanisms", first: 8, rows: happenings },
      ledger(trial),
      {
        title: "Messages and private reasons",
        layout: "speech",
        first: 8,
        rows: writingsIn(events).map((writing) => writingRow(writing, neighbours, attendance)),
      },
      ...[reputations, payments, refusals, founding].map((section) => section(trial)),
    ],
    network,
  };
}

/** A review is read by its subject's neighbours, and never by its subject. */
function writingRow(
  { round, seat, kind, text, to, review }: Writing,
  neighbours: ReturnType<typeof neighboursIn>,
  attendance: Attendance,
): Row {
  if (review) {
    const { subject, tone, subjectBlamed } = review;
    const truth = secret({ muted: subjectBlamed ? ", who had failed it" : ", who had not failed it" });
    const heading = [`reviewed ${seatName(subject)}`, truth, ": ", { strong: tone }];
    const seenBy = unique([seat, ...neighbours(subject, round)]);
    return { round, seats: [seat, subject], seenBy, cells: [[{ seat }, { line: heading }], words(text)] };
  }
  const sent = to === undefined ? `${kind}, in private` : `${kind} to ${to === null ? "everyone" : seatName(to)}`;
  return {
    round,
    seats: typeof to === "number" ? [seat, to] : [seat],
    seenBy: to === null ? "all" : undefined,
    inSight: kind === "message" ? attendance.ofMessages(round) : undefined,
    cells: [[{ seat }, { line: { muted: sent } }], words(text, to === undefined ? seat : undefined)],
  };
}
