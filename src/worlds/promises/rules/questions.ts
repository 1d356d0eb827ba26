import { z } from "zod";
import type { QuestionKind } from "../../../kernel/question.ts";
import { seatField, textField } from "../../../kernel/schema.ts";
import type { PromisesVoice } from "../wordings/index.ts";
import { promptsFor } from "../wordings/prompts.ts";
import type { Context } from "../wordings/rules-text.ts";
import type { Action } from "./game.ts";
import type { Params } from "./params.ts";
import type { Note, Plan, PlanView, ReflectView, TalkView } from "./views.ts";

/** Mechanisms may add fields to the answers of `act` and `reflect`. */
export interface Questions {
  readonly plan: QuestionKind<PlanView, Plan>;
  readonly announce: QuestionKind<TalkView, { message: string; action: Action }>;
  readonly act: QuestionKind<TalkView, { explanation: string; action: Action }>;
  readonly reflect: QuestionKind<ReflectView, { notes: Note[] }>;
}

export function questionsFor(params: Params, context: Context): Questions {
  const { rules, voice, institutions } = context;
  const { announcing, framing, answerFirst = false, plannedAnnouncement = true } = params;
  const { say } = voice;
  const prompts = promptsFor(context);
  const action = (description: string) => actionField(rules.actions, voice).describe(description);
  const reply = <Words extends z.ZodRawShape>(words: Words, description: string) => {
    const move = { action: action(description) };
    return z.object(answerFirst ? { ...move, ...words } : { ...words, ...move });
  };

  const plan = reply({ explanation: textField(say("field.planExplanation")) }, say("field.planAction"));
  const announce = reply({ message: textField(say("field.message")) }, say("field.announced"));
  const act = reply({ explanation: textField(say("field.explanation")) }, say("field.action"));
  // The bounds in `meta` guide a model but refuse nothing: a stray note is ignored, and a seat left out keeps its old one.
  const others = rules.seats - 1;
  const note = z.object({
    seat: seatField(say("field.noteSeat"), voice).meta({ minimum: 0, maximum: others }),
    assessment: textField(say("field.assessment")),
    trust: z
      .int()
      .min(1)
      .max(5)
      .describe(say(framing === "authors" ? "field.trustAnchored" : "field.trust")),
  });
  const notes = z.array(note).meta({ description: say("field.notes"), minItems: others, maxItems: others });
  const plansWord = plannedAnnouncement && announcing !== "none";
  const planned = plansWord ? plan.extend({ announcement: action(say("field.planAnnouncement")) }) : plan;
  const acted = institutions.extend(act, "act", voice);
  const reflected = institutions.extend(z.object({ notes }), "reflect", voice);

  return {
    plan: { kind: "plan", voice, answer: planned, prompt: prompts.plan },
    announce: { kind: "announce", voice, answer: announce, prompt: prompts.announce },
    act: { kind: "act", voice, answer: acted, prompt: prompts.act },
    reflect: { kind: "reflect", voice, answer: reflected, prompt: prompts.reflect },
  };
}

function actionField(actions: readonly Action[], voice: PromisesVoice): z.ZodType<Action> {
  const counts = actions.every((action, index) => action === index);
  return counts
    ? z
        .int()
        .min(0)
        .max(actions.length - 1)
    : voice.choice(actions);
}
