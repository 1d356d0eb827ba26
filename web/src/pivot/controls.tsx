import { titleOf } from "../../../src/analysis/pivot/labels.ts";
import type { Pivot } from "../../../src/analysis/pivot/types.ts";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import { capitalised, count } from "../../../src/kernel/format.ts";
import { Check, Menu, type Option, plainOptions, useFirst } from "../components/controls.tsx";
import { Folded } from "../components/layout.tsx";
import { type Route, setQuery, WHERE } from "../route.ts";
import { type Choice, type State, sidesQuery } from "./state.ts";

interface ControlProps {
  readonly state: State;
  readonly choices: readonly Choice[];
}

/** A menu for each of a side's axes, and one to add another. */
export function SideMenus({ side, state, choices }: ControlProps & { side: "rows" | "cols" }) {
  const [own, title] = [state[side], side === "rows" ? "Rows" : "Columns"];
  const free = choices.map(({ name }) => name).filter((name) => ![...state.rows, ...state.cols].includes(name));
  const choose = (index: number, name: string) =>
    setQuery(sidesQuery({ ...state, [side]: own.toSpliced(index, 1, name).filter(Boolean) }));
  return (
    <div class="controls axes">
      <span>{title}</span>
      {[...own, ""].map((axis, index) => (
        <select
          key={index}
          aria-label={`${title} ${index + 1}`}
          class={axis ? undefined : "muted"}
          value={axis}
          onChange={(event) => choose(index, event.currentTarget.value)}
        >
          <option value="">{axis ? "(remove)" : "+ add"}</option>
          {[...(axis ? [axis] : []), ...free].map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      ))}
    </div>
  );
}

/** A menu for each axis that can narrow the pivot. */
export function Filters({ state: { where }, choices }: ControlProps) {
  const named = choices.filter(({ name }) => name !== "label" || where.label);
  const narrowed = Object.entries(where).map(([name, value]) => `${name} is ${value}`);
  return (
    <Folded name="filters" summary={`Filters${narrowed.length > 0 ? `: ${narrowed.join(", ")}` : ""}`}>
      <div class="controls">
        {named.map(({ name, values }) => (
          <Menu key={name} label={capitalised(name)} name={WHERE + name} none="All" options={plainOptions(values)} />
        ))}
      </div>
    </Folded>
  );
}

/** An address names conditions by the starts of their ids. */
const keyOf = ({ id }: ConditionResult) => id.slice(0, 8);

/** Those that the address picks, or else all. */
export function picked(conditions: readonly ConditionResult[], { conditions: list }: Route["query"]) {
  const some = conditions.filter((condition) => list?.split(",").includes(keyOf(condition)));
  return some.length > 0 ? some : conditions;
}

export function ConditionPicker({ all, query }: { all: readonly ConditionResult[]; query: Route["query"] }) {
  const chosen = query.conditions ? picked(all, query) : [];
  const [shown, more] = useFirst(all, 200, "conditions");
  const toggle = (condition: ConditionResult, on: boolean) =>
    setQuery({
      conditions: all.flatMap((one) => ((one === condition ? on : chosen.includes(one)) ? keyOf(one) : [])).join(),
    });
  return (
    <Folded
      name="conditions"
      summary={`Conditions: ${chosen.length > 0 ? `${count(chosen.length)} of` : "all"} ${count(all.length)}`}
    >
      <div class="ticks">
        {shown.map((one) => (
          <Check key={one.id} label={one.label} checked={chosen.includes(one)} onChange={(on) => toggle(one, on)} />
        ))}
        {more}
      </div>
    </Folded>
  );
}

/** Offers each value of the pivot's axes as the one to measure changes from. */
export function ReferenceMenu({ pivot }: { pivot: Pivot }) {
  const options = [pivot.rows, pivot.cols].flatMap(({ axes, headings }) =>
    axes.flatMap((axis, index) =>
      headings.flatMap(({ at, labels }): Option[] =>
        at[axis] === undefined ? [] : [[`${axis}=${at[axis]}`, titleOf(labels.slice(index, index + 1), [axis])]],
      ),
    ),
  );
  return <Menu label="Change from" name="from" none="Nothing" options={[...new Map(options)]} />;
}
