import { z } from "zod";
import { messageOf } from "../../kernel/errors.ts";
import { COLUMN_TYPES, type Columns } from "../../kernel/moves.ts";

/** Runs one field of a world. Undefined if the world lacks it, or if it failed or gave something of another shape. */
export type Guard = <Value>(field: string, run: () => Value | undefined, shape: z.ZodType) => Value | undefined;

/** For a built-in world, where a fault is a bug of ours and must not be hidden. */
export const unguarded: Guard = (_field, run) => run();

/** For a user's world. The first fault in each field goes into `faults`, and costs nothing else. */
export function guardOf(faults: Map<string, string>): Guard {
  return (field, run, shape) => {
    try {
      const value = run();
      if (value === undefined) return undefined;
      if (value instanceof Promise) {
        value.catch(() => {});
        throw new Error("it must not be async");
      }
      const json = JSON.parse(JSON.stringify(value));
      const issue = shape.safeParse(json).error?.issues[0];
      if (issue)
        throw new Error(`${issue.message}${issue.path.length > 0 ? `, at ${z.core.toDotPath(issue.path)}` : ""}`);
      return json;
    } catch (error) {
      if (!faults.has(field)) faults.set(field, messageOf(error));
      return undefined;
    }
  };
}

const text = z.string();
const bound = z.number().nullable();
const estimate = z.object({ mean: bound, low: bound, high: bound, n: z.number() });
const counted = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("conditions"), labels: z.array(text) }),
  z.object({ kind: z.literal("missing"), condition: text.optional(), player: text.optional() }),
  z.object({
    kind: z.literal("comparisons"),
    metric: text,
    between: z.enum(["conditions", "players"]),
    significant: z.boolean(),
  }),
]);
const parts = z.array(
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text }),
    z.object({ type: z.literal("condition"), text, label: text }),
    z.object({ type: z.literal("player"), text, player: text }),
    z.object({ type: z.literal("count"), text, of: counted }),
    z.object({
      type: z.literal("figure"),
      text,
      value: text,
      interval: text.optional(),
      estimate,
      outOf: z.number().optional(),
    }),
  ]),
);
const sentence = z.object({ text, parts });
const [answer, details] = [sentence.optional(), z.array(sentence).optional()];
const [metric, player] = [text.optional(), text.optional()];
const subject = z.object({ conditions: z.array(text), player });
const contrasts = z.array(z.object({ of: subject, minus: subject.optional() })).optional();

/** The columns that say which trial a row of any table comes from, and who made it. */
const SHARED_COLUMNS = ["study", "condition", "conditionId", "trial", "player", "model"];
const CELLS = { text: z.unknown(), integer: z.int(), number: z.number(), boolean: z.boolean(), json: z.unknown() };

export const shapes = {
  labels: z.record(text, text),
  verdicts: z.array(
    z.object({
      name: text,
      value: text,
      text,
      parts: parts.optional(),
      player,
      figures: z.record(text, estimate).optional(),
    }),
  ),
  findings: z.array(
    z.object(
      { code: text, text, parts, answer, details, conditions: z.array(text), metric, player, contrasts },
      "expected what finding() gives",
    ),
  ),
  columns: z.record(text, z.enum(COLUMN_TYPES)).refine((columns) => !SHARED_COLUMNS.some((name) => name in columns), {
    error: `a column may not be named ${SHARED_COLUMNS.join(", ")}, which every table has`,
  }),
  rows: (columns: Columns) => {
    const all = Object.entries({ round: "integer", seat: "integer", ...columns } satisfies Columns);
    return z.array(z.strictObject(Object.fromEntries(all.map(([name, type]) => [name, CELLS[type].nullish()]))));
  },
};
