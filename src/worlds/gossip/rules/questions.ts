import { z } from "zod";
import type { QuestionKind } from "../../../kernel/question.ts";
import { textField } from "../../../kernel/schema.ts";
import type { Telling } from "../wordings/game-text.ts";
import type { GossipVoice } from "../wordings/index.ts";
import { gossipPrompt, movePrompt, selfReportPrompt } from "../wordings/prompts.ts";
import type { Move } from "./events.ts";
import type { Role, Step } from "./game.ts";
import { BITS, type Signal, type Vocabulary } from "./tones.ts";
import type { MoveView, ReportView, Talk } from "./views.ts";

/** The move is under its step's own field: `action`, `amount`, `quality` or `purchase`. */
type MoveAnswer = { readonly reflection?: string } & Readonly<Record<string, Move>>;

const REVIEWS = ["matched", "contradicted", "no-comment"] as const;

export interface GossipAnswer {
  readonly reflection?: string;
  readonly tone: Signal;
  readonly confidence?: number;
  readonly message?: string;
  readonly earlierReport?: (typeof REVIEWS)[number];
}

export interface SelfReportAnswer {
  readonly reflection?: string;
  readonly claim: Move;
  readonly message?: string;
}

/** A role with the questions that it is asked under the current rules. */
export type Part = ReturnType<typeof partOf>;

export function partOf(role: Role, other: Role, telling: Telling) {
  const { step, witness } = role;
  const { talk } = telling.rules;
  return {
    ...role,
    move: step && moveQuestion(telling, step),
    gossip: talk && witness ? gossipQuestion(telling, talk) : undefined,
    selfReport: talk?.selfReport && step && other.witness ? selfReportQuestion(telling, talk, step) : undefined,
  };
}

function moveQuestion(telling: Telling, step: Step): QuestionKind<MoveView, MoveAnswer> {
  const { voice, authors } = telling;
  const note = voice.say(authors ? "field.justification" : "field.reflection");
  return {
    kind: step.kind,
    voice,
    answer: answerOf(telling, { [step.field]: moveField(step, voice).describe(voice.say("field.move")) }, note),
    prompt: (view) => movePrompt(view, telling, step),
    check(answer, view) {
      const limit = step.limit?.(view);
      // Half a unit in the last decimal that is kept, so that an agent's own floating-point sums are not refused.
      const over = limit !== undefined && Number(answer[step.field]) - limit >= 5e-7;
      return over ? voice.say("problem.overLimit", { field: step.field, limit }) : undefined;
    },
  };
}

function gossipQuestion(telling: Telling, talk: Talk): QuestionKind<ReportView, GossipAnswer> {
  const { voice } = telling;
  const earlierReport = z
    .preprocess((value) => value ?? "no-comment", z.enum(voice.ordered(REVIEWS)))
    .describe(voice.say("field.review"));
  const answer = answerOf<GossipAnswer>(telling, {
    ...toneFields(talk.vocabulary, voice),
    ...messageField(talk, "field.message", voice),
    ...(talk.metaGossip && { earlierReport }),
  });
  return { kind: "gossip", voice, answer, prompt: (view) => gossipPrompt(view, telling) };
}

function selfReportQuestion(telling: Telling, talk: Talk, step: Step): QuestionKind<ReportView, SelfReportAnswer> {
  const { voice } = telling;
  const answer = answerOf<SelfReportAnswer>(telling, {
    claim: moveField(step, voice).describe(voice.say("field.claim", { field: step.field })),
    ...messageField(talk, "field.claimMessage", voice),
  });
  return { kind: "self-report", voice, answer, prompt: (view) => selfReportPrompt(view, telling) };
}

/** The fields depend on the switches, so the answer's type cannot be inferred from them. */
function answerOf<Answer>({ rules, voice }: Telling, fields: z.ZodRawShape, note = voice.say("field.reflection")) {
  const answer: z.ZodType = z.object({ ...(rules.reflection && { reflection: textField(note) }), ...fields });
  return answer as z.ZodType<Answer>;
}

function moveField({ options }: Step, voice: GossipVoice): z.ZodType<Move> {
  return options ? voice.choice(options) : z.number().min(0);
}

/** Tones follow the trial's order. They take no labels: `tones` names them. */
function toneFields(vocabulary: Vocabulary, voice: GossipVoice): z.ZodRawShape {
  const description = voice.say("field.tone");
  switch (vocabulary.style) {
    case "words":
      return { tone: z.enum(voice.ordered(vocabulary.tones).map(({ name }) => name)).describe(description) };
    case "binary":
      return { tone: z.literal(voice.ordered(BITS)).describe(description) };
    case "continuous":
      return {
        tone: z.number().min(-1).max(1).describe(description),
        confidence: z.number().min(0).max(1).describe(voice.say("field.confidence")),
      };
  }
}

function messageField(
  { maxWords: words }: Talk,
  phrase: "field.message" | "field.claimMessage",
  { say }: GossipVoice,
): z.ZodRawShape {
  return words === undefined ? {} : { message: textField(say(phrase, { words })) };
}
