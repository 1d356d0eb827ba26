import { memoised } from "../../../kernel/collections.ts";
import { range } from "../../../kernel/numbers.ts";
import type { Seen } from "../../../kernel/question.ts";
import type { Sections } from "../../../kernel/sections.ts";
import { bullets, lines, quote } from "../../../kernel/wording.ts";
import type { Action } from "../rules/game.ts";
import type { Announcement, Note, Outcome, PlanView, ReflectView, RoundView, TalkView } from "../rules/views.ts";
import { outcomeText, recordsText } from "./outcome-text.ts";
import { type Context, isToldOfRounds, memoryRule, rulesText } from "./rules-text.ts";

type Kind = "plan" | "announce" | "act" | "reflect";

/** What a strategy says. It knows only plain names, so this one message is shown with the action's label. */
export function stockMessage(action: Action): string {
  return `I will choose ${action}.`;
}

/** The four prompts of one set of rules, in one voice. */
export function promptsFor(context: Context) {
  const { rules, voice } = context;
  const { say } = voice;
  const toldOfRounds = isToldOfRounds(context);
  let opening: string | undefined;
  // Every seat is told the same of an announcement or an outcome, many times over.
  const toldOf = memoised((outcome: Outcome) => outcomeText(outcome, context));
  const announcementText = memoised(({ seat, action, message }: Announcement) => {
    const label = voice.label(action);
    const shown = message === stockMessage(action) ? stockMessage(label) : message;
    return say("round.announcement", { agent: voice.seat(seat), action: label, message: quote(shown) });
  });

  /** Rules, then what everyone sees, then what this seat alone knows, then the question. */
  function sections(kind: Kind, view: Seen<RoundView>, shared: string, own: string): Sections {
    const { role } = rules;
    const agent = voice.seat(view.seat);
    const others = voice.seats(range(rules.seats).filter((seat) => seat !== view.seat));
    opening ??= rulesText(context);
    return {
      rules: opening,
      history: (view.history ?? []).map((past) => lines(say("history.round", { round: past.round }), toldOf(past))),
      records: recordsText(view, context),
      round: lines(toldOfRounds && say("round.number", { round: view.round }), shared),
      seat: lines(say("seat.identity", { agent, goal: view.goal }), role && say("defined.ownRole", { role }), own),
      question: say(`question.${kind}`, { agent, others }),
    };
  }

  /** Where the rules keep quiet about rounds, the rule on memory stands beside the notes. */
  function notesText(notes: readonly Note[]): string {
    const rows = notes.map(({ seat, trust, assessment }) =>
      say("seat.note", { agent: voice.seat(seat), trust, assessment: quote(assessment) }),
    );
    return lines(!toldOfRounds && memoryRule(context), bullets(say("seat.notes"), rows) || say("seat.withoutNotes"));
  }

  function planText({ plan }: TalkView): string {
    if (rules.showPlan === false) return "";
    if (!plan) return say("seat.withoutPlan");
    const facts = { action: voice.label(plan.action), explanation: quote(plan.explanation) };
    return plan.announcement === undefined
      ? say("seat.plan", facts)
      : say("seat.planAndWord", { ...facts, announcement: voice.label(plan.announcement) });
  }

  function announcementsText({ announcements }: TalkView | ReflectView): string {
    if (rules.announcing === "none") return "";
    return bullets(say("round.announcements"), announcements.map(announcementText)) || say("round.silence");
  }

  const talk = (kind: Kind) => (view: Seen<TalkView>) =>
    sections(kind, view, announcementsText(view), view.notes ? notesText(view.notes) : planText(view));
  return {
    plan: (view: Seen<PlanView>) => sections("plan", view, "", notesText(view.notes)),
    announce: talk("announce"),
    act: talk("act"),
    reflect(view: Seen<ReflectView>) {
      const happened = lines(announcementsText(view), say("outcome.heading"), toldOf(view.outcome));
      return sections("reflect", view, happened, notesText(view.notes));
    },
  };
}
