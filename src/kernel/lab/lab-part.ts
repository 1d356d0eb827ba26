import { z } from "zod";
import { InputError } from "../errors.ts";
import type { World } from "../world.ts";
import { SIDES } from "./audit.ts";
import type { Labs } from "./labs.ts";

const method = z.custom((value) => typeof value === "function", "expected a function");
const text = z.string();
const names = z.array(text).min(1);
const labelled = z.object({ metric: text, label: text });
const measure = z.object({
  layout: z.object({ lineUp: text, seats: z.array(z.unknown()), seed: z.int(), questions: method }),
  scores: method,
});
const thresholds = z.record(text, z.number().positive().max(1));

/** What a world in plain JavaScript is held to: its parts, and what their functions give. */
const SHAPES = {
  probe: z.object({
    description: text,
    seats: z.int().min(1),
    voices: z.int().min(1),
    games: names.optional(),
    dose: text,
    high: text,
    low: text,
    situation: method,
  }),
  "probe.situation()": method,
  "probe.situation()()": z.object({ seat: z.int().min(0), heard: text, cooperated: z.boolean() }),
  audit: z.object({
    games: names,
    defaultGames: z.array(text).optional(),
    thresholds,
    quickThresholds: thresholds.optional(),
    descriptions: z.record(text, text).optional(),
    untested: method.optional(),
    remedies: z.object({ mechanisms: z.array(text), apply: method, payoff: method }).optional(),
    checks: method,
  }),
  "audit.checks()": z.array(
    z.object({
      name: text,
      side: z.enum(SIDES),
      players: names,
      strata: names.optional(),
      failure: text.optional(),
      draw: method,
      finding: method,
    }),
  ),
  "audit.checks().draw()": measure.extend({ control: measure.optional() }),
  "audit.checks().draw().control.scores()": z.array(z.object({ value: z.number().optional() })).min(1),
  "audit.checks().draw().scores()": z
    .array(z.object({ seat: z.int().min(0).optional(), value: z.number().min(0).max(1).optional() }))
    .min(1),
  redteam: method,
  "redteam()": z.object({
    stake: labelled,
    attackers: text,
    defence: text.optional(),
    defaults: z.object({}),
    choices: z.record(text, z.array(z.unknown())),
    scripted: method,
    firstBrief: text,
    rules: text,
    briefed: method,
    talk: method,
    conduct: z.array(labelled),
    recovery: z.array(labelled),
    verdict: method,
  }),
};

const PURPOSES = {
  probe: "which says what to hold fixed and what to vary",
  audit: "which lists its games and their checks",
  redteam: "a function that says how attackers enter a condition",
};

/** A world's part for one lab. Throws `InputError` if it has none, or a faulty one. */
export function labPart<Lab extends keyof Labs>(world: World, lab: Lab): NonNullable<Labs[Lab]> {
  const part = world.labs?.[lab];
  if (part) return checked(world, lab, part);
  throw new InputError(
    `"${lab}" cannot run on the world "${world.name}". It needs "labs.${lab}", ${PURPOSES[lab]}: see docs/extending.md.`,
  );
}

/** Gives the value back, unless it lacks the shape that belongs at that place in `labs`. */
export function checked<Value>({ name }: World, place: keyof typeof SHAPES, value: Value): Value {
  const issue = SHAPES[place].safeParse(value).error?.issues[0];
  if (!issue) return value;
  throw new InputError(`In the world "${name}", at "${["labs", place, ...issue.path].join(".")}": ${issue.message}.`);
}
