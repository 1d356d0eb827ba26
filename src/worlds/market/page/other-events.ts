/** The events of a user's mechanism. Its code is not at hand, so all that is known of one is what it holds. */

import { z } from "zod";
import { unique } from "../../../kernel/collections.ts";
import { capitalised } from "../../../kernel/format.ts";
import { isObject } from "../../../kernel/json.ts";
import type { Row } from "../../../kernel/page/transcript.ts";
import { figure, listOf, seatName } from "../../../kernel/wording.ts";
import type { Recorded } from "../../../kernel/world.ts";
import { GOODS } from "../rules/goods.ts";
import type { EventInWords, MechanismEvent } from "../rules/mechanism.ts";
import { lotText } from "./trades.ts";

const seatList = z.array(z.int().min(0));
const inWords: z.ZodType<EventInWords> = z.strictObject({
  says: z.string().min(1),
  seats: seatList.optional(),
  seenBy: z.union([z.literal("all"), seatList]).optional(),
  topic: z.string().min(1).optional(),
  by: seatList.optional(),
});
const lot = z.strictObject({ good: z.enum(GOODS), quantity: z.number() });

/** Other fields, such as `from` and `to`, may as well hold rounds or prices. */
const SEAT_FIELDS = ["seat", "target"];

export function otherEventRow({ type, round, ...fields }: Recorded<MechanismEvent>): Row {
  const named = unique(Object.entries(fields).flatMap(([name, value]) => (isSeat(name, value) ? value : [])));
  const { data, error } = inWords.safeParse(fields.transcript);
  if (data) {
    const { says, seats = named, seenBy = [], topic, by } = data;
    return { round, seats, seenBy, cells: [says], ...(topic && { marked: true, topic, by }) };
  }
  const { seat, ...others } = fields;
  const who = isSeat("seat", seat) && [{ seat }, ": "];
  const facts = factsOf(who ? others : fields);
  const issue = isObject(fields.transcript) && error.issues[0];
  const fault = issue && `Its "transcript" is not used. ${[...issue.path, issue.message].join(": ")}`;
  const says = [who, { strong: who ? spaced(type) : capitalised(spaced(type)) }, facts && ` (${facts})`];
  return { round, seats: named, seenBy: [], cells: [says], below: fault && { muted: fault } };
}

function isSeat(name: string, value: unknown): value is number {
  return SEAT_FIELDS.includes(name) && Number.isInteger(value);
}

/** "target: Agent 2; amount owed: 1.5". */
function factsOf(fields: object): string {
  return Object.entries(fields)
    .map(([name, value]) => `${spaced(name)}: ${isSeat(name, value) ? seatName(value) : valueText(value)}`)
    .join("; ");
}

function valueText(value: unknown): string {
  if (typeof value === "number") return figure(value, 4);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return `“${value}”`;
  if (Array.isArray(value)) return listOf(value.map(valueText)) || "none";
  if (!isObject(value)) return "none";
  const goods = lot.safeParse(value).data;
  return goods ? lotText(goods) : `(${factsOf(value)})`;
}

/** "amountOwed" and "amount_owed" as "amount owed". */
function spaced(name: string): string {
  return name.replace(/(?<=\p{Ll})\p{Lu}/gu, (letter) => ` ${letter.toLowerCase()}`).replace(/[_-]+/g, " ");
}
