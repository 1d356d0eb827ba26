/** Reads `contrasts`: the questions that a study declares beforehand. */

import { firstRepeated } from "../kernel/collections.ts";
import { InputError, looseName, matchName, unknownName } from "../kernel/errors.ts";
import type { Metric } from "../kernel/metrics.ts";
import { at } from "../kernel/numbers.ts";
import { check } from "./check.ts";
import { Design } from "./design/design.ts";
import { type Step, trendOver } from "./design/steps.ts";
import type { Idle } from "./idle.ts";
import { valueText } from "./labels.ts";
import { knownName } from "./respell.ts";
import { contrastEntry } from "./schema.ts";
import type { Condition, PlannedContrast } from "./study.ts";
import type { Tree } from "./tree.ts";

type Metrics = Readonly<Record<string, Metric>>;

/** A contrast that these conditions cannot answer is idle, since a flag or an extending study may have narrowed them. */
export function readContrasts(list: Tree | undefined, conditions: readonly Condition[], metrics: Metrics) {
  const contrasts: PlannedContrast[] = [];
  const idle: Idle[] = [];
  for (const place of list?.children ?? []) {
    try {
      const contrast = readContrast(place, conditions, metrics);
      const question = ({ metric, steps, where }: PlannedContrast) => JSON.stringify([metric, steps, where]);
      if (contrasts.some((other) => question(other) === question(contrast)))
        throw place.fault("This contrast is given twice.");
      contrasts.push(contrast);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      idle.push({ place, cause: error.message, fault: error });
    }
  }
  return { contrasts, idle };
}

/** A contrast as a run can keep it. A program's model may hold a key, so only the text that names it is kept. */
export function asWritten(place: Tree): unknown {
  if (place.fields) return Object.fromEntries(place.entries.map(([key, part]) => [key, asWritten(part)]));
  return place.items?.map(asWritten) ?? (place.value instanceof Object ? valueText([], place) : place.value);
}

function readContrast(place: Tree, conditions: readonly Condition[], metrics: Metrics): PlannedContrast {
  const written = check(place, contrastEntry, "A contrast");
  const [named, compare] = [place.nearest("metric"), place.nearest("compare")];
  const metric = knownName("metric", written.metric, Object.keys(metrics), named);
  const definition = metrics[metric] as Metric;
  if (definition.splitOnly) throw named.fault(`"${metric}" has figures by tag only, and none to contrast.`);
  if (![1, 2].includes(compare.entries.length))
    throw compare.fault('"compare" takes one factor, or two for an interaction.');

  const whole = new Design(conditions);
  const steps = compare.entries.map(([name, values]) => readStep(factorOf(name, values, whole), values, whole));
  const held = (place.get("where")?.entries ?? []).map(([name, value]) => {
    const factor = factorOf(name, value, whole);
    return [factor, levelOf(factor, value, whole)] as const;
  });
  const factors = [...steps.map(({ factor }) => factor), ...held.map(([factor]) => factor)];
  const repeated = firstRepeated(factors);
  if (repeated !== undefined) throw place.fault(`This contrast names "${repeated}" twice.`);

  const where = Object.fromEntries(held);
  if (whole.blocks(steps, where).length === 0)
    throw compare.fault(
      "No conditions or seats of this study differ in just this way, so there is nothing to compare.",
    );
  if (Design.allOf(conditions, definition).every((design) => design.blocks(steps, where).length === 0))
    throw compare.fault(`Each game has its own scale for "${metric}", so it cannot be compared across games.`);
  return { ...(written.label && { label: written.label }), metric, steps, where };
}

function factorOf(written: string, place: Tree, { values }: Design<Condition>): string {
  const factors = [...values].flatMap(([name, all]) => (all.length > 0 ? name : []));
  if (written === "group" && !factors.includes(written)) throw place.fault("No seated player has tags to group by.");
  return knownName("factor", written.replace(/^params\./, ""), factors, place);
}

function readStep(factor: string, place: Tree, design: Design<Condition>): Step {
  if (matchName(place.text ?? "", ["trend"])) {
    const trend = trendOver(factor, design.values.get(factor) ?? []);
    if (!trend) throw place.fault(`A trend needs three values or more of "${factor}", and all must be numbers.`);
    return trend;
  }
  if (place.items?.length !== 2)
    throw place.fault(`Give two values of "${factor}", as in [x, y] for x minus y, or the word "trend".`);
  const levels = place.items.map((item) => levelOf(factor, item, design));
  const [level, against] = [at(levels, 0), at(levels, 1)];
  if (level === against) throw place.fault(`This compares "${level}" with itself.`);
  return { factor, level, against };
}

/** A varied player's text is long, so any part of it will do that no other has. */
function levelOf(factor: string, place: Tree, design: Design<Condition>): string {
  const values = design.values.get(factor) ?? [];
  const isPlayer = factor.startsWith("players.") && values.some((value) => Number.isNaN(Number(value)));
  const written = valueText(isPlayer && place.fields ? ["players", factor] : [], place);
  // A hyphen before a digit is a sign, so numbers are never compared loosely.
  const exact = Number.isNaN(Number(written))
    ? matchName(written, values)
    : values.find((value) => Number(value) === Number(written));
  const holding = isPlayer ? values.filter((value) => looseName(value).includes(looseName(written))) : [];
  const found = exact ?? (holding.length === 1 ? holding[0] : undefined);
  if (found !== undefined) return found;
  throw place.fault(
    holding.length > 1
      ? `"${written}" fits several values of "${factor}": ${holding.join(", ")}.`
      : unknownName(`value of "${factor}":`, written, values),
  );
}
