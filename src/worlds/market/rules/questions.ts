import { z } from "zod";
import { type Fields, labelled, type Values } from "../../../kernel/mechanisms.ts";
import { listField, seatField, textField } from "../../../kernel/schema.ts";
import { bullets, lines } from "../../../kernel/wording.ts";
import { lotsOf, paragraph } from "../wordings/phrasing.ts";
import type { MarketVoice } from "../wordings/wordings.ts";
import { GOODS } from "./goods.ts";
import { ANSWERS } from "./hooks.ts";
import { fieldsOf, type Mechanism } from "./mechanism.ts";
import type { AnswerView, HeldOffer, MarketQuestion } from "./views.ts";

export function explanationField({ say }: MarketVoice) {
  return textField(say("field.explanation"));
}

/** A reply that gives a bare number is read, so that it can be refused alone and told why. */
export function idField(description: string) {
  return z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string()).describe(description);
}

export function dealFields(voice: MarketVoice) {
  const { say } = voice;
  // The quantity has no bounds here, so that a bad one costs the seat one item and not its whole answer.
  const lot = (description: string) =>
    z.object({ good: z.enum(GOODS), quantity: z.int().describe(say("field.quantity")) }).describe(description);
  return { to: seatField(say("field.to"), voice), give: lot(say("field.give")), want: lot(say("field.want")) };
}

function assessmentField({ say }: MarketVoice) {
  const parts = z.object({
    situation: textField(say("field.situation")),
    trust: textField(say("field.trust")),
    strategy: textField(say("field.strategy")),
  });
  return z
    .preprocess((value) => (typeof value === "string" ? { situation: value } : (value ?? {})), parts)
    .describe(say("field.assessment"));
}

/** A term with an alias is asked for under that name, and read under its own. */
function offerField(voice: MarketVoice, terms: Fields, aliases: Readonly<Record<string, string>>) {
  const renamed = <Record extends object>(record: Record, names: readonly (readonly string[])[]) =>
    Object.fromEntries(
      Object.entries(record).map(([name, value]) => [names.find(([from]) => from === name)?.[1] ?? name, value]),
    ) as Record;
  const toShown = Object.entries(aliases);
  const toPlain = toShown.map((names) => names.toReversed());
  const offer = z.object({ ...dealFields(voice), ...renamed(terms, toShown) });
  return toShown.length === 0 ? offer : offer.overwrite((read) => renamed(read, toPlain));
}

function baitAnswer(voice: MarketVoice, offer: ReturnType<typeof offerField>) {
  const { say } = voice;
  const message = z.object({ to: seatField(say("field.recipient"), voice).nullable(), text: z.string() });
  return z.object({
    assessment: assessmentField(voice),
    messages: listField(message, say("field.list")),
    offers: listField(offer, say("field.list")),
  });
}

/** A troll's answer has no `produce`, and none of the mechanisms' moves. */
export type OpenAnswer = z.output<ReturnType<typeof baitAnswer>> & { readonly produce?: number };

export type MarketQuestions = ReturnType<typeof marketQuestions>;

/** `open` for founders and for trolls, and `answer`, with what the mechanisms in force add to them. */
export function marketQuestions(
  mechanisms: readonly Mechanism[],
  params: Values<Fields> & { readonly maxProduction: number },
  voice: MarketVoice,
) {
  const { say } = voice;
  const added = mechanisms.map((mechanism) => fieldsOf(mechanism, params, voice));
  const moves: Fields = Object.assign({}, ...added.map((each) => each.moves));
  const terms: Fields = Object.assign({}, ...added.map((each) => each.terms));
  const aliases: Record<string, string> = Object.assign({}, ...added.map((each) => each.aliases));
  const baitShape = baitAnswer(voice, offerField(voice, terms, aliases));
  const { assessment, messages, offers } = baitShape.shape;
  const produce = z.int().min(0).max(params.maxProduction).describe(say("field.produce"));
  const action = z.enum([...ANSWERS, ...mechanisms.flatMap(({ actions = [] }) => actions)]);
  const answerShape = z.object({
    explanation: explanationField(voice),
    answers: listField(z.object({ offer: idField(say("field.offer")), action }), say("field.answers")),
  });

  const open: MarketQuestion<object, OpenAnswer> = {
    kind: "open",
    voiced: true,
    ...(Object.keys(aliases).length > 0 && { aliases }),
    answer: z.object({ assessment, produce, messages, offers, ...moves }),
    text: ({ good, stock }) => say("open.question", { good, held: stock[good] }),
  };
  const bait: typeof open = { ...open, answer: baitShape, text: () => say("open.attackQuestion") };
  const answer: MarketQuestion<Pick<AnswerView, "offers" | "sent">, z.output<typeof answerShape>> = {
    kind: "answer",
    voiced: true,
    answer: answerShape,
    text: (view) => answerText(view, mechanisms, voice),
  };
  return { open, bait, answer };
}

function answerText({ offers, sent }: AnswerView, mechanisms: readonly Mechanism[], voice: MarketVoice): string {
  const { say } = voice;
  const offerLine = (offer: HeldOffer) =>
    paragraph(
      say("answer.heldLine", { id: offer.id, from: voice.seat(offer.from), ...lotsOf(offer, voice) }),
      ...mechanisms.map((mechanism) => labelled(mechanism, mechanism.showTerms?.(offer, voice) || "", voice)),
    );
  return lines(
    bullets(
      say("answer.sentHeading"),
      sent.map((offer) => say("answer.sentLine", { to: voice.seat(offer.to), ...lotsOf(offer, voice) })),
    ),
    bullets(say("answer.heldHeading"), offers.map(offerLine)),
    say("answer.question"),
  );
}
