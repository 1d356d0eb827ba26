import { groupBy, unique } from "../../kernel/collections.ts";
import { InputError, unknownName } from "../../kernel/errors.ts";
import { chooseConditions } from "../condition-choice.ts";
import { headlineMetrics } from "../metric-choice.ts";
import type { ConditionResult, Results } from "../types.ts";
import { metricsNamed, type Selection } from "./cells.ts";
import { comparisonTable } from "./comparison-table.ts";
import { byCondition, byPlayer, byTags, verdicts } from "./condition-tables.ts";
import { type Block, list, paragraph, prose, section } from "./document.ts";
import { contrastTable, effectTable } from "./effect-tables.ts";
import { elsewhere, extentText, findingItem, intervalsText, isPaidFor, usageText } from "./overview.ts";
import { besidePublished } from "./published-tables.ts";

export interface LayoutOptions {
  /** By default, the headline metrics. */
  readonly metrics?: readonly string[] | "all";
  /** Only conditions whose labels hold all of these texts. */
  readonly conditions?: readonly string[];
  /** Cut no table short, and fold nothing away. */
  readonly full?: boolean;
  /** The effects at length, in place of the other tables. */
  readonly effects?: boolean;
}

const SAMPLES = "One trial is one sample, and n is the number of trials done unless a figure gives its own.";

export function layOut(results: Results, options: LayoutOptions = {}): Block[] {
  checkMetrics(results, options.metrics);
  const worlds = [...groupBy(chooseConditions(results.conditions, options.conditions), ({ world }) => world)];
  return [
    { type: "title", text: results.study.title },
    paragraph(`${extentText(results.conditions)} ${intervalsText(results)} ${SAMPLES}`),
    ...section("Findings", list(results.findings.map(findingItem))),
    ...section("Warnings", list(results.warnings.map(({ text }) => text))),
    ...contrastTable(results),
    ...worlds.flatMap(([world, conditions]): Block[] => [
      ...(worlds.length > 1 ? [{ type: "title", text: world } as const] : []),
      ...worldBlocks(results, world, conditions, options),
    ]),
    ...section("Usage", prose(isPaidFor(results.usage) && usageText(results.usage))),
    ...section("Also in this run", list(elsewhere(results))),
  ];
}

function worldBlocks(results: Results, world: string, conditions: ConditionResult[], options: LayoutOptions): Block[] {
  const definitions = results.worlds[world]?.metrics ?? {};
  const names =
    options.metrics === "all" ? Object.keys(definitions) : (options.metrics ?? headlineMetrics(definitions));
  const metrics = metricsNamed(names, definitions);
  const selection: Selection = { conditions, metrics, full: options.full ?? false };
  if (options.effects) return effectTable(selection, results, true);
  const observed = (name: string) =>
    conditions.some((each) => each.metrics[name]?.n || each.splits.some(({ metric }) => metric === name));
  const others = Object.keys(definitions).filter((name) => !names.includes(name) && observed(name));
  const meanings = metrics
    .filter(({ name }) => observed(name) || Array.isArray(options.metrics))
    .map(({ name, description }) => `${name}: ${description}${observed(name) ? "" : " No trial here observed it."}`);
  const more = others.length > 0 && `More with --metric NAME, or --metric all: ${others.join(", ")}.`;
  return [
    // Effects are of the whole study, and would pass for those of the chosen conditions.
    ...(options.conditions ? [] : effectTable(selection, results, false)),
    ...byCondition(selection),
    ...byPlayer(selection),
    ...(options.metrics ? byTags(selection) : []),
    ...comparisonTable(selection, results),
    ...besidePublished(selection),
    ...verdicts(selection),
    ...section("Metrics", [...list(meanings), ...prose(more)]),
  ];
}

export function checkMetrics({ worlds }: Results, wanted: LayoutOptions["metrics"]): void {
  const known = unique(Object.values(worlds).flatMap(({ metrics }) => Object.keys(metrics)));
  const unknown = wanted === "all" ? undefined : wanted?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InputError(unknownName("metric", unknown, known));
}
