import { groupBy, unique } from "../../kernel/collections.ts";
import type { Metric } from "../../kernel/metrics.ts";
import { listOf } from "../../kernel/wording.ts";
import { who } from "../cast.ts";
import { contrastsNote, questionText, topicOf } from "../effects/names.ts";
import type { Effect, Results } from "../types.ts";
import type { Selection } from "./cells.ts";
import { familyTable, isFirm, JUDGEMENT_COLUMNS, judgementCells, sizeOf } from "./comparison-table.ts";
import { type Block, paragraph, prose, section, table, words } from "./document.ts";
import { firstFew } from "./overview.ts";

/** Significant effects: of one metric by default, and of one topic where effects were asked for. */
const MOST_SHOWN = 8;
const FEW = 3;
const MOST_NAMED = 12;

export function contrastTable({ contrasts, worlds }: Results): Block[] {
  const rows = contrasts.map((contrast) => {
    const { label, metric, world, game, steps } = contrast;
    const { label: name = metric, type = "mean" }: Partial<Metric> = worlds[world]?.metrics[metric] ?? {};
    const asked = label === undefined ? `${topicOf(steps)}: ${questionText(contrast)}` : label;
    return [
      label !== undefined && game !== undefined ? `${asked}, in ${game}` : asked,
      name,
      ...judgementCells(contrast, type),
    ];
  });
  if (rows.length === 0) return [];
  return section("Planned contrasts", [
    ...table([words("contrast"), words("metric"), ...JUDGEMENT_COLUMNS], rows),
    paragraph(contrastsNote(contrasts.length)),
  ]);
}

/** @param isAsked Whether the reader asked for effects, and so wants more than the gist. */
export function effectTable(selection: Selection, results: Results, isAsked: boolean): Block[] {
  const { conditions } = selection;
  const own = results.effects.filter(({ world }) => world === conditions[0]?.world);
  if (!isAsked && repeatsComparisons(own, conditions)) return [];
  const { blocks, isCut } = familyTable(
    own,
    selection,
    { titles: ["factor", "effect"], cellsOf: (effect) => [topicOf(effect.steps), questionText(effect)] },
    (family) => (isAsked ? strongest(family, MOST_SHOWN) : gist(family)),
  );
  if (blocks.length === 0) return section("Effects", prose(isAsked && NONE));
  const notes = prose(
    own.some(({ factors }) => factors.includes("player") || factors.includes("group")) && castText(conditions),
    "Each effect is the mean over the other factors, paired by trial; pp is percentage points.",
    "Holm p is corrected over a metric's effects, so the same difference can have another p, and need other trials, under Comparisons.",
    own.some(({ steps }) => steps.length > 1) &&
      "(A vs B) × (C vs D) is how much larger A minus B is for C than for D.",
    isCut && `Weaker ones are left out: ${isAsked ? "--full shows all" : "--effects shows more"}.`,
  );
  return section("Effects", [...blocks, ...notes]);
}

/** Whatever names a player says what it is, so that no strategy passes for a model. */
function castText(conditions: Selection["conditions"]): string {
  const seated = conditions.flatMap((condition) =>
    unique(condition.seats).map((player) => {
      const tags = condition.cast[player]?.tags ?? [];
      return `${who(condition, player)}${tags.length > 0 ? ` in ${listOf(tags)}` : ""}`;
    }),
  );
  return `Players: ${firstFew(unique(seated), MOST_NAMED).join("; ")}.`;
}

const NONE = "There are none to estimate: no factor, player or group has figures for two of its values.";

/** With one factor, there is nothing to average over. */
function repeatsComparisons(effects: readonly Effect[], conditions: Selection["conditions"]): boolean {
  const isVaried = (factor: string) => conditions.some(({ factors }) => Object.hasOwn(factors, factor));
  return effects.every(
    ({ steps: [step, other], settings }) => step && !other && !step.trend && settings === 1 && isVaried(step.factor),
  );
}

/** The strongest effect of each topic, where it is significant or among the nearest to it. */
function gist(family: readonly Effect[]): readonly Effect[] {
  if (family.length <= FEW) return family;
  const leaders = strongest(family, 1);
  const firm = leaders.filter(isFirm).slice(0, MOST_SHOWN);
  const near = leaders.filter(({ outcome }) => outcome === "open").sort(byStrength);
  const shown = new Set([...firm, ...near.slice(0, Math.max(0, FEW - firm.length))]);
  return leaders.filter((effect) => shown.has(effect));
}

/** So many of each topic, but few that are not significant, in the family's order. */
function strongest(family: readonly Effect[], most: number): Effect[] {
  return [...groupBy(family, ({ steps }) => topicOf(steps)).values()].flatMap((topic) => {
    const kept = new Set(
      topic.toSorted(byStrength).filter((effect, rank) => rank < most && (isFirm(effect) || rank < FEW)),
    );
    return topic.filter((effect) => kept.has(effect));
  });
}

/** Significant effects by size, unless their games have scales of their own, and the rest by p. */
function byStrength(a: Effect, b: Effect): number {
  const bySize = isFirm(a) && a.game === undefined ? sizeOf(b) - sizeOf(a) : 0;
  return Number(isFirm(b)) - Number(isFirm(a)) || bySize || (a.p ?? 1) - (b.p ?? 1);
}
