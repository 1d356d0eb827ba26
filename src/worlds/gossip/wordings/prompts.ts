import { getOrInsert } from "../../../kernel/collections.ts";
import type { Seen } from "../../../kernel/question.ts";
import type { Sections } from "../../../kernel/sections.ts";
import { lines, quote } from "../../../kernel/wording.ts";
import type { Step } from "../rules/game.ts";
import { type Entry, type Memory, type MoveView, type ReportView, reportToReview, type View } from "../rules/views.ts";
import { actText, askText, roleName, type Telling } from "./game-text.ts";
import { rulesText } from "./rules-text.ts";

export function movePrompt(view: Seen<MoveView>, telling: Telling, step: Step): Sections {
  const { voice } = telling;
  const { partner, balance, partnerBalance } = view;
  const question = lines(
    voice.say("question.move", { round: roundText(view, telling), partner: partnerText(view, telling), balance }),
    partnerBalance !== undefined &&
      voice.say("question.partnerBalance", { partner: voice.seat(partner), balance: partnerBalance }),
    askText(telling, step, partner, view),
  );
  return { ...background(view, telling), question };
}

export function gossipPrompt(view: Seen<ReportView>, telling: Telling): Sections {
  const { voice } = telling;
  const partner = voice.seat(view.partner);
  const earlier = reportToReview(view);
  const reminder = earlier
    ? voice.say("question.earlier", { partner, author: voice.seat(earlier.author), round: earlier.round })
    : view.rules.talk?.metaGossip && voice.say("question.noEarlier", { partner });
  return afterMeeting(view, telling, reminder, voice.say("ask.report", { partner }));
}

export function selfReportPrompt(view: Seen<ReportView>, telling: Telling): Sections {
  return afterMeeting(view, telling, telling.voice.say("ask.claim"));
}

function afterMeeting(view: Seen<ReportView>, telling: Telling, ...request: (string | false | undefined)[]): Sections {
  const happened = telling.voice.say("question.after", {
    ...meetingFacts(view.meeting, telling),
    round: roundText(view, telling),
    balance: view.balance,
  });
  return { ...background(view, telling), question: lines(happened, ...request) };
}

/** The rules, then what everyone sees, then what is the seat's own: each prompt begins like the one before. */
function background(view: Seen<View>, telling: Telling): Sections {
  const { rules, log, credibility = [], seat, allies = [], memory } = view;
  const { voice } = telling;
  const { say } = voice;
  const listed = (heading: string, items: readonly string[]) => lines(heading, items.join("\n") || say("empty"));
  const entries = log.map((entry) => getOrInsert(telling.logLines, entry, () => entryText(entry, telling)));
  const meetings = memory.map((meeting) => say("memory.entry", meetingFacts(meeting, telling)));
  const records = credibility.map(({ seat: author, matched: confirmed, contradicted }) =>
    say("credibility", { seat: voice.seat(author), confirmed, contradicted }),
  );
  return {
    rules: lines(rulesText(telling), view.goal),
    log: rules.monitoring === "private" ? "" : listed(say("log.heading"), entries),
    credibility: lines(...records),
    seat: lines(
      say("seat.you", { seat: voice.seat(seat) }),
      allies.length > 0 && say("seat.allies", { allies: voice.seats(allies) }),
      listed(say("memory.heading"), meetings),
    ),
  };
}

function roundText({ round, rounds }: View, { voice }: Telling): string {
  return rounds === undefined ? voice.say("round.open", { round }) : voice.say("round.counted", { round, rounds });
}

/** The partner's name, with the seat's own role where the two roles differ. */
function partnerText({ partner, role }: Pick<Memory, "partner" | "role">, telling: Telling): string {
  const { game, voice } = telling;
  if (game.roles[0].name === game.roles[1].name) return voice.seat(partner);
  return voice.say("meeting.withRole", { partner: voice.seat(partner), role: roleName(telling, role) });
}

function meetingFacts(meeting: Memory, telling: Telling) {
  const { game, voice } = telling;
  const { round, partner, own, seen, reward, reflections } = meeting;
  const acts = [
    own && voice.say("meeting.own", { act: actText(telling, own) }),
    seen && voice.say("meeting.theirs", { partner: voice.seat(partner), act: actText(telling, seen) }),
  ];
  const events = [
    ...(seen?.kind === game.roles[0].step?.kind ? acts.reverse() : acts),
    voice.say("meeting.reward", { reward }),
    ...reflections.map((note) => voice.say("meeting.note", { note: quote(note) })),
  ];
  return { round, partner: partnerText(meeting, telling), events: events.filter(Boolean).join(" ") };
}

function entryText(entry: Entry, telling: Telling): string {
  const { voice } = telling;
  const { say } = voice;
  const [round, subject] = [entry.round, voice.seat(entry.subject)];
  if (entry.type === "record") {
    return say("log.record", { round, subject, partner: voice.seat(entry.partner), act: actText(telling, entry.act) });
  }
  const message = entry.message ? say("log.message", { message: quote(entry.message) }) : say("log.noMessage");
  if (entry.type === "self-report")
    return say("log.claim", { round, subject, act: actText(telling, entry.act), message });
  const { author, tone, confidence, review } = entry;
  const reviewed = review && { author: voice.seat(review.author), round: review.round };
  return say("log.report", {
    round,
    author: voice.seat(author),
    subject,
    tone,
    confidence: confidence === undefined ? "" : say("log.confidence", { confidence }),
    review: reviewed ? say(review.matched ? "log.confirms" : "log.contradicts", reviewed) : "",
    message,
  });
}
