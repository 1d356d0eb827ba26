import type { ConditionResult } from "../../../src/analysis/types.ts";
import { unique } from "../../../src/kernel/collections.ts";
import { capitalised, count } from "../../../src/kernel/format.ts";
import { keyFor, numberIn, setQuery, useQuery, useRoute, WHERE } from "../route.ts";
import type { NamedMetric } from "../study.ts";

export type Option = readonly [value: string, text: string];

interface SelectProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly options: readonly Option[];
  onChange(value: string): void;
}

/** Shown only where there is a choice. */
export function Select({ label, value = "", options, onChange }: SelectProps) {
  if (options.length < 2) return null;
  return (
    <label class="control">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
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
export function useFirst<Item>(items: readonly Item[], first: number, step = 200, name = "list") {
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
  const menus = filters.map(({ name, values, chosen }) => (
    <Select
      key={name}
      label={capitalised(name)}
      value={chosen}
      options={["", ...values].map((value) => [value, value || "All"])}
      onChange={(value) => setQuery({ [WHERE + name]: value })}
    />
  ));
  const fits = ({ factors }: ConditionResult) =>
    filters.every(({ name, chosen }) => !chosen || factors[name] === chosen);
  return [conditions.filter(fits), menus] as const;
}
