import { unique } from "../../kernel/collections.ts";
import { playerText } from "../../kernel/format.ts";
import type { AxisValue } from "../../kernel/pivot-spec.ts";
import { differingFactors } from "../factors.ts";
import type { Axis, Source } from "./axes.ts";
import type { PivotCondition, PivotData } from "./types.ts";

const OF_PLAYERS = ["player", "minority", "majority"];

/**
 * A short label for each of an axis's values, unless two would be alike. Whatever names a player says what it is.
 * @param byValue The sources that have each value.
 */
export function labelsOf(axis: Axis, byValue: ReadonlyMap<AxisValue, readonly Source[]>, { metrics }: PivotData) {
  const conditionsAt = (sources: readonly Source[]) => unique(sources.map(({ condition }) => condition));
  const telling = axis.name === "label" ? differingFactors(conditionsAt([...byValue.values()].flat())) : [];
  const labelOf = (value: string, conditions: readonly PivotCondition[]): string | undefined => {
    const castOf = (name: string) => unique(conditions.flatMap(({ players }) => players[name]?.label ?? []));
    const [first] = conditions;
    const varied = variedPlayer(axis.name);
    if (varied) return castOf(varied).join(" or ");
    if (axis.of === "metrics") return metrics[value]?.label;
    if (axis.name === "label") return first && shortLabel(first, telling);
    if (axis.name === "model") return Object.values(first?.players ?? {}).find(({ model }) => model === value)?.label;
    const [only, ...more] = OF_PLAYERS.includes(axis.name) || axis.of === "tags" ? castOf(value) : [];
    return only && playerText(value, more.length > 0 ? "varied" : only);
  };
  const labels = new Map(
    [...byValue].map(([value, sources]) => [value, labelOf(String(value), conditionsAt(sources)) || String(value)]),
  );
  const areClear = new Set(labels.values()).size === labels.size;
  return (value: AxisValue | undefined) =>
    value === undefined ? "" : (areClear && labels.get(value)) || String(value);
}

export function variedPlayer(factor: string): string | undefined {
  return /^players\.([^.]+)$/.exec(factor)?.[1];
}

/** Only the factors that tell it from the others. */
function shortLabel({ factors, players }: PivotCondition, telling: readonly string[]): string {
  const shown = Object.entries(factors).filter(([name]) => telling.includes(name));
  return titleOf(
    shown.map(([name, value]) => players[variedPlayer(name) ?? ""]?.label ?? value),
    shown.map(([name]) => name),
  );
}

/** Labels for a heading that does not name its axes. A bare number or switch says which it is: "round 3". */
export function titleOf(labels: readonly string[], axes: readonly string[]): string {
  return labels.reduce((title, label, index) => {
    const named = /^([-+.\d]+|true|false|none)$/.test(label) ? `${axes[index]} ${label}` : label;
    const joiner = axes[index - 1] === "minority" && axes[index] === "majority" ? " among " : ", ";
    return [title, named].filter(Boolean).join(joiner);
  }, "");
}
