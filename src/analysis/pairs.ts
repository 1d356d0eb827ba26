import { unique } from "../kernel/collections.ts";
import { InputError, matchName, unknownName } from "../kernel/errors.ts";
import { type Levels, SEATINGS, type Setting, valuesOf } from "../study/design/cells.ts";
import { baselineChoices } from "../study/merge.ts";
import type { Condition } from "../study/study.ts";

type Labelled = Pick<Condition, "label" | "factors">;

export interface Pair<Item> {
  readonly condition: Item;
  readonly against: Item;
  /** The one factor in which the two differ, if there is just one. */
  readonly factor?: string;
}

/** A factor with more values than this is compared with its first value only, as its pairs grow with the square. */
const MOST_VALUES = 50;

/** Which of one world's conditions are compared. */
export function pairsOf<Item extends Labelled>(conditions: readonly Item[], baseline?: string): Pair<Item>[] {
  if (!hasBaseline(conditions, baseline)) return neighbours(conditions);
  const bases = conditions.flatMap((against) => {
    const factor = Object.entries(against.factors).find(([name, value]) => isNamed(baseline, name, value))?.[0];
    return factor === undefined ? [] : { against, factor };
  });
  const whole = conditions.find(({ label }) => label === baseline);
  if (whole && bases.length <= 1) return conditions.flatMap((each) => (each === whole ? [] : pair(each, whole)));
  return conditions.flatMap((condition) =>
    bases.flatMap(({ against, factor }) =>
      soleDifference(condition, against) === factor ? pair(condition, against) : [],
    ),
  );
}

/** Whether `pairsOf` compares with this baseline. One that names a player or a group serves effects alone. */
export function hasBaseline(conditions: readonly Labelled[], baseline?: string): boolean {
  return conditions.some(
    ({ label, factors }) =>
      label === baseline || Object.entries(factors).some(([name, value]) => isNamed(baseline, name, value)),
  );
}

/** The value that the baseline gives each factor: of one factor, or of all where it is a whole label. */
export function baselineLevels(conditions: readonly (Labelled & Setting)[], baseline?: string): Levels {
  if (baseline === undefined) return {};
  const named = conditions
    .flatMap((condition) => [...Object.entries(condition.factors), ...seatedLevels(condition)])
    .filter(([factor, value]) => isNamed(baseline, factor, value));
  return named.length > 0
    ? Object.fromEntries(named)
    : (conditions.find(({ label }) => label === baseline)?.factors ?? {});
}

/** The players and groups at a table, which effects take as factors too. */
function seatedLevels(condition: Setting): [factor: string, value: string][] {
  return [...SEATINGS].flatMap(([factor, seating]) =>
    [...seating(condition).keys()].map((value): [string, string] => [factor, value]),
  );
}

/** A baseline that the reader names, as the study would spell it. It may also be a player or a group. */
export function chooseBaseline(conditions: readonly Condition[], written: string): string {
  const choices = baselineChoices(conditions);
  for (const level of conditions.flatMap(seatedLevels)) choices.set(level.join("="), level.join("="));
  const baseline = choices.get(matchName(written.trim(), [...choices.keys()]) ?? "");
  if (baseline === undefined) throw new InputError(unknownName("baseline", written, unique(choices.values())));
  return baseline;
}

function isNamed(baseline: string | undefined, factor: string, value: string): boolean {
  return baseline === `${factor}=${value}` || (factor === "condition" && baseline === value);
}

function pair<Item extends Labelled>(condition: Item, against: Item): Pair<Item> {
  const factor = soleDifference(condition, against);
  return { condition, against, ...(factor !== undefined && { factor }) };
}

/** A factor that one of the two lacks has no effect there, as tones have none without gossip, and is no difference. */
function soleDifference(a: Labelled, b: Labelled): string | undefined {
  let found: string | undefined;
  for (const name in a.factors) {
    if (!Object.hasOwn(b.factors, name) || a.factors[name] === b.factors[name]) continue;
    if (found !== undefined) return undefined;
    found = name;
  }
  return found;
}

/** Each condition against every earlier one that differs from it in one factor. */
function neighbours<Item extends Labelled>(conditions: readonly Item[]): Pair<Item>[] {
  const values = valuesOf(conditions);
  const isWanted = (condition: Item, against: Item) => {
    const factor = soleDifference(condition, against);
    if (factor === undefined) return false;
    const all = values.get(factor) ?? [];
    return all.length <= MOST_VALUES || against.factors[factor] === all[0];
  };
  return conditions.flatMap((condition, index) =>
    conditions
      .slice(0, index)
      .filter((against) => isWanted(condition, against))
      .map((against) => pair(condition, against)),
  );
}
