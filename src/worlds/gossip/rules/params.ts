import { z } from "zod";
import { looseName } from "../../../kernel/errors.ts";
import type { Constants } from "../../../kernel/game-catalogue.ts";
import type { WordingParams } from "../../../kernel/wordings/wordings.ts";
import { ORDERS } from "./pairing.ts";
import { VOCABULARY_NAMES } from "./tones.ts";

const seat = z.int().min(0);

const ownTones = z
  .array(z.strictObject({ name: z.string().trim().min(1).max(40), valence: z.number().min(-1).max(1) }))
  .min(2)
  .max(20)
  .refine(
    (tones) => new Set(tones.map(({ name }) => looseName(name))).size === tones.length,
    "Each tone needs a name of its own",
  )
  .readonly();

function pairingAmong(orders: readonly (typeof ORDERS)[number][]) {
  return z
    .union([z.enum(orders), z.array(z.tuple([seat, seat])).min(1)], {
      error: `Expected ${orders.map((name) => `"${name}"`).join(", ")} or a list of pairs of seats, such as [[0, 1], [2, 0]]`,
    })
    .default("shuffled")
    .describe(`The order of meetings: ${orders.join(", ")}, or a list of pairs`);
}

/** The parameters of version 1. Keys that only gossip uses have no default here: `settle` fills in those that apply. */
export const firstProtocol = {
  discount: z.number().min(0).max(1).default(0.99).describe("The weight of a seat's next meeting against this one"),
  horizon: z.enum(["infinite", "finite"]).default("infinite").describe("Whether seats are told when play ends"),
  monitoring: z.enum(["gossip", "private", "public"]).default("gossip").describe("What reaches the public log"),
  pairing: pairingAmong(["shuffled", "fixed"]),
  reflection: z.boolean().default(true).describe("Whether seats write private reflections, and remember them"),
  equilibriumHint: z.boolean().default(false).describe("Whether prompts explain how to reason about repeated games"),
  showBalances: z.boolean().default(false).describe("Whether a seat sees its partner's balance"),
  misperception: z.number().min(0).max(1).default(0).describe("The chance that a witness sees the opposite move"),
  logWindow: z.int().min(1).optional().describe("How many log entries and memories a seat sees (default: all)"),
  tones: z
    .union([z.enum(VOCABULARY_NAMES), ownTones], {
      error: `Expected ${VOCABULARY_NAMES.join(", ")}, or a list of { name, valence } with valences from -1 to 1`,
    })
    .optional()
    .describe("What a witness can say (default: graded)"),
  maxWords: z.int().min(1).max(2000).optional().describe("The words after which a message is cut (default: 150)"),
  selfReport: z.boolean().optional().describe("Whether an actor also posts a claim about its own move"),
  metaGossip: z.boolean().optional().describe("Whether a witness may confirm or contradict an earlier report"),
};

export const protocol = { ...firstProtocol, pairing: pairingAmong(ORDERS) };

export type Params = z.output<z.ZodObject<typeof protocol>> &
  Partial<WordingParams> &
  Constants & { readonly game: string };

/** The keys that only gossip uses, with their defaults filled in. */
export function talkParams({ tones = "graded", maxWords = 150, selfReport, metaGossip }: Partial<Params>) {
  return { tones, maxWords, selfReport: selfReport ?? false, metaGossip: metaGossip ?? false };
}
