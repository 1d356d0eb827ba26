import type { ConditionResult } from "../../../src/analysis/types.ts";
import { recordOf, unique } from "../../../src/kernel/collections.ts";
import { capitalised, count } from "../../../src/kernel/format.ts";
import { at } from "../../../src/kernel/numbers.ts";
import { keyFor, numberIn, setQuery, useQuery, useRoute, WHERE } from "../route.ts";
import type { NamedMetric } from "../study.ts";

export type Option = readonly [value: string, text: string];

interface MenuProps {
  readonly label: string;
  /** Its key in the address. */
  readonly name: string;
  /** What is chosen, where that is not simply what the address asks for, or else the first option. */
  readonly value?: string;
  readonly options: readonly Option[];
  /** The text of a first option that stands for no choice. */
  readonly none?: string;
  /** Keys of the address that a new choice outdates. */
  readonly clears?: readonly string[];
}

/** A choice that lives in the address. It is shown only where there is something to choose. */
export function Menu({ label, name, value, none, clears = [], ...given }: MenuProps) {
  const { query } = useRoute();
  const options = none === undefined ? given.options : [["", none] as const, ...given.options];
  if (options.length < 2) return null;
  const [chosen] = options.find(([key]) => key === (value ?? query[name])) ?? at(options, 0);
  const choose = (key: string) => setQuery({ ...recordOf(clears, () => undefined), [name]: key });
  return (
    <label class="control">
      <span>{label}</span>
      <select aria-label={label} value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
        {options.map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Check({ label, checked, onChange }: { label: string; checked: boolean; onChange(on: boolean): void }) {
  return (
    <label class="control check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Options that show their own values. */
export function plainOptions(values: readonly (string | number)[]): Option[] {
  return values.map((value) => [String(value), String(value)]);
}

export function metricOptions(metrics: readonly NamedMetric[]): Option[] {
  return metrics.map(({ name, label }) => [name, capitalised(label)]);
}

export function conditionOptions(conditions: readonly ConditionResult[]): Option[] {
  return conditions.map(({ id, label }) => [id, label]);
}

/**
 * The first items of a long list, and a button for more. The button stays once all are shown, and so keeps the focus.
 * @param name Tells the list from others of its view, in the address.
 */
export function useFirst<Item>(items: readonly Item[], first: number, name = "list", step = 200) {
  const [asked, setLimit] = useQuery(keyFor("show", name));
  const limit = Math.max(first, numberIn(asked) ?? 0);
  const left = items.length - limit;
  const more = items.length > first && (
    <button type="button" class="more" onClick={() => setLimit(left > 0 ? limit + step : undefined)}>
      {left > 0 ? `Show ${left > step ? `${step} more of` : "all"} ${count(items.length)}` : `Show the first ${first}`}
    </button>
  );
  return [items.slice(0, limit), more] as const;
}

/** A menu for each thing that the study varies, and the conditions that fit them all. */
export function useFactorFilter(conditions: readonly ConditionResult[]) {
  const { query } = useRoute();
  const filters = unique(conditions.flatMap(({ factors }) => Object.keys(factors))).flatMap((name) => {
    const values = unique(conditions.flatMap(({ factors }) => factors[name] ?? []));
    const chosen = values.find((value) => value === query[WHERE + name]);
    return conditions.length > 4 || chosen ? { name, values, chosen } : [];
  });
  const menus = filters.map(({ name, values }) => (
    <Menu key={name} label={capitalised(name)} name={WHERE + name} none="All" options={plainOptions(values)} />
  ));
  const fits = ({ factors }: ConditionResult) =>
    filters.every(({ name, chosen }) => !chosen || factors[name] === chosen);
  return [conditions.filter(fits), menus] as const;
}
