/** What a world's `page` makes of a study and of a trial. A part that it does not describe is absent. */

import { z } from "zod";
import { unknownName } from "../../kernel/errors.ts";
import type { Chart } from "../../kernel/page/charts.ts";
import type { PageCondition, PageTrial } from "../../kernel/page/page.ts";
import { GENRES } from "../../kernel/page/transcript.ts";
import { isMissing } from "../../kernel/play.ts";
import type { Played, World, WorldEvent } from "../../kernel/world.ts";
import type { Verdicts } from "../findings/evidence.ts";
import type { WorldStudy } from "../world-study.ts";
import type { Guard } from "./guard.ts";

export interface WorldCharts {
  readonly overview?: readonly Chart[];
  /** The label of the condition whose charts are shown first. */
  readonly featured?: string;
  /** By the condition's id. */
  readonly details?: Readonly<Record<string, readonly Chart[] | undefined>>;
}

export function describeCharts({ page }: World, study: WorldStudy, verdicts: Verdicts, guard: Guard): WorldCharts {
  if (!page || study.played.length === 0) return {};
  const conditions = study.played.map((summary): PageCondition<unknown> & { id: string } => {
    const { id, label, seats, params, branch } = summary.condition;
    return {
      ...{ id, label, seats, params: branch?.params ?? params, verdicts: verdicts[label] ?? [] },
      isBaseline: label === study.record.baseline,
      estimate: (metric, slice) => summary.estimate(metric, slice),
      who: (player) => summary.who(player),
    };
  });
  const charts = chartsShape(
    Object.keys(study.metrics),
    conditions.map(({ label }) => label),
  );
  return {
    overview: guard("page.overview", () => page.overview?.([...conditions]), charts),
    featured: guard("page.featured", () => page.featured?.([...conditions])?.label, z.string()),
    details: Object.fromEntries(
      conditions.map((one) => [one.id, guard("page.detail", () => page.detail?.(one), charts)]),
    ),
  };
}

export function describeTranscript({ page, kinds }: World, trial: Played<unknown, WorldEvent>, guard: Guard) {
  const transcript = guard("page.transcript", () => page?.transcript?.(trialOf(trial)), transcriptShape);
  return transcript && { ...transcript, kinds: transcript.kinds ?? kinds };
}

export function describePassages({ page }: World, trial: Played<unknown, WorldEvent>, guard: Guard) {
  return guard("page.passages", () => page?.passages?.(trialOf(trial)), passagesShape)?.filter(({ text }) => text);
}

/** Sets the kernel's `missing` events apart from the world's own. */
function trialOf({ events, ...trial }: Played<unknown, WorldEvent>): PageTrial<unknown, WorldEvent> {
  return { ...trial, events: events.filter((event) => !isMissing(event)), missing: events.filter(isMissing) };
}

const [text, words, flag] = [z.string(), z.string().optional(), z.boolean().optional()];
const [seats, whole] = [z.array(z.int()), z.int().optional()];

/** Names are checked too, since a misspelt one would leave a chart out with no word. */
function chartsShape(metricNames: readonly string[], labels: readonly string[]): z.ZodType {
  const oneOf = (what: string, names: readonly string[]) =>
    text.refine((name) => names.includes(name), { error: ({ input }) => unknownName(what, String(input), names) });
  const [metric, condition] = [oneOf("metric", metricNames), oneOf("condition", labels)];
  const framed = { title: words, note: words, conditions: z.array(condition).optional() };
  const row = z.object({
    condition: condition.optional(),
    metrics: z.array(metric).optional(),
    title: words,
    note: words,
  });
  const chart: z.ZodType = z.discriminatedUnion("type", [
    z.object({
      ...framed,
      type: z.enum(["intervals", "lines", "stacks"]),
      metrics: z.array(z.union([metric, z.object({ metric, label: words })])).min(1),
      rows: z.union([z.enum(["conditions", "players"]), z.array(row)]).optional(),
    }),
    z.object({ ...framed, type: z.literal("heat-map"), metric, columns: text }),
    z.object({ ...framed, type: z.literal("network"), title: text }),
    z.object({
      type: z.literal("menu"),
      label: text,
      options: z.array(z.object({ label: text, charts: z.array(z.lazy(() => chart)) })),
    }),
  ]);
  return z.array(chart);
}

const transcriptShape = z.object({
  sections: z.array(
    z.object({
      title: words,
      layout: z.enum(["columns", "speech", "turn", "table"]).optional(),
      headings: z.array(z.unknown()).optional(),
      rows: z.array(
        z.object({
          round: z.int(),
          seats: seats.optional(),
          seenBy: z.union([z.literal("all"), seats]).optional(),
          inSight: z.array(z.object({ seat: whole, from: whole, to: whole })).optional(),
          marked: flag,
          topic: words,
          by: seats.optional(),
          cells: z.array(z.unknown()),
        }),
      ),
    }),
  ),
  marked: words,
  seatView: words,
  roundsAtOnce: z.int().min(1).optional(),
  kinds: z.array(text).optional(),
  milestones: z.array(z.object({ round: z.int(), text })).optional(),
});

const passagesShape = z.array(
  z.object({
    round: z.int(),
    seat: z.int().optional(),
    kind: text,
    text: text.nullish(),
    move: text,
    genre: z.enum(GENRES).optional(),
    facts: words,
  }),
);
