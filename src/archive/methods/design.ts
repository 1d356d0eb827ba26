import { stringify } from "yaml";
import { differingFactors } from "../../analysis/factors.ts";
import { type Block, prose, table, words } from "../../analysis/tables/document.ts";
import type { Results } from "../../analysis/types.ts";
import { groupBy, unique } from "../../kernel/collections.ts";
import { count, counted } from "../../kernel/format.ts";
import { at, sum } from "../../kernel/numbers.ts";
import { listOf } from "../../kernel/wording.ts";
import { fileName } from "../../players/spec.ts";
import { seatCounts, spanText } from "../../report/lookup.ts";
import { valuesOf } from "../../study/design/cells.ts";
import { type Condition, type StudyRecord, type WorldRef, worldKey } from "../../study/study.ts";
import { sharedBy } from "../study-file.ts";

const MOST_VALUES = 12;
const LONGEST_VALUE = 160;

export function design({ conditions }: StudyRecord, results: Results): Block[] {
  const worlds = [...groupBy(conditions, ({ world }) => worldKey(world)).values()];
  const trials = results.conditions.map((condition) => condition.trials);
  const [done, planned] = [sum(trials.map((each) => each.done)), sum(trials.map((each) => each.planned))];
  const rounds = results.conditions.flatMap((condition) => condition.rounds || []);
  const lineUps = unique(conditions.map(lineUpOf));
  const sentences = [
    `The study has ${counted(conditions.length, "condition")}, in ${listOf(worlds.map((some) => worldText(at(some, 0).world)))}.`,
    `Of ${counted(planned, "planned trial")}, ${count(done)} finished (${spanText(trials.map((each) => each.done))} a condition).`,
    done < planned && "The others count in no figure.",
    done > 0 &&
      `A trial began with ${spanText(conditions.map(({ seats }) => seats.length))} seats, and lasted up to ${counted(Math.max(...rounds), "round")}.`,
    lineUps.length === 1 && `Every condition seats ${lineUps[0]}.`,
    `Every random draw derives from the seed ${listOf(unique(conditions.map(({ seed }) => seed)), "or")}.`,
    conditions.some(({ branch }) => branch) &&
      "Its conditions are branches of a recorded trial, and their trials are replicates from the point at which they part.",
  ];
  return [
    ...prose(...sentences),
    ...factors(conditions),
    ...worlds.flatMap(namedConditions),
    ...worlds.flatMap(parameters),
  ];
}

function worldText(world: WorldRef): string {
  const origin = world.module
    ? `, from the module ${fileName(world.module.path)}`
    : world.supplied
      ? ", supplied by a program"
      : "";
  return `the world "${worldKey(world)}" (version ${world.version}${origin})`;
}

function factors(conditions: readonly Condition[]): Block[] {
  const all = valuesOf(conditions);
  const rows = differingFactors(conditions).map((name) => {
    const values = all.get(name) ?? [];
    const rest = values.length > MOST_VALUES ? [`and ${count(values.length - MOST_VALUES)} more`] : [];
    return [name, [...values.slice(0, MOST_VALUES), ...rest].join("; ")];
  });
  return table([words("varied"), words("values")], rows, "What the study varies");
}

/** A condition that the study lists by hand has only its name for a factor, which does not say what was done to it. */
function namedConditions(conditions: readonly Condition[]): Block[] {
  const byName = groupBy(
    conditions.filter(({ factors }) => factors.condition),
    ({ factors }) => factors.condition,
  );
  const settingsOf = (some: readonly Condition[]) =>
    sharedBy(some.map((condition) => ({ ...condition.params, seats: lineUpOf(condition) })));
  const common = settingsOf(conditions);
  const rows = [...byName].map(([name = "", some]) => {
    const own = Object.entries(settingsOf(some)).filter(([key]) => !Object.hasOwn(common, key));
    return [name, settingsText(own) || "–"];
  });
  return table([words("condition"), words("sets")], byName.size > 1 ? rows : [], "What each condition sets");
}

function lineUpOf({ seats }: Condition): string {
  return listOf(seatCounts(seats));
}

function parameters(conditions: readonly Condition[]): Block[] {
  const shared = settingsText(Object.entries(sharedBy(conditions.map(({ params }) => params))));
  const world = worldKey(at(conditions, 0).world);
  return prose(shared && `All conditions in "${world}" have these parameters: ${shared}.`);
}

function settingsText(settings: readonly [name: string, value: unknown][]): string {
  const texts = settings.map(([name, value]) => {
    const text = settingText(value);
    return `${name} = ${text.length > LONGEST_VALUE ? "(given in study.json)" : text}`;
  });
  return texts.join("; ");
}

/** As a study file would have it on one line. */
export function settingText(value: unknown): string {
  return stringify(value, {
    collectionStyle: "flow",
    flowCollectionPadding: false,
    blockQuote: false,
    lineWidth: 0,
  }).trim();
}
