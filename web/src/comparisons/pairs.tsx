/** Differences between two conditions, and between two players at one table. */

import { useMemo } from "preact/hooks";
import { comparePlayers } from "../../../src/analysis/pivot/player-comparisons.ts";
import type { PivotData } from "../../../src/analysis/pivot/types.ts";
import type { Comparison, ConditionResult } from "../../../src/analysis/types.ts";
import { byLabel } from "../../../src/report/charts/figures.ts";
import { paths } from "../../../src/report/resources.ts";
import { conditionColumn, missingColumn, playerColumn } from "../components/cells.tsx";
import { judgementColumns } from "../components/judgement.tsx";
import { Waiting } from "../components/layout.tsx";
import type { Column } from "../components/table.tsx";
import { useResource } from "../resource.ts";
import { figureLink } from "../route.ts";
import { type NamedMetric, useStudy } from "../study.ts";
import { Family } from "./family.tsx";

interface PairsProps {
  /** All of one world. */
  readonly conditions: readonly ConditionResult[];
  /** Those that pass the filters. */
  readonly chosen: readonly ConditionResult[];
  readonly metric: NamedMetric;
}

/** A column that is given only a part of each row. */
function columnOf<Part, Row>(column: Column<Part>, partOf: (row: Row) => Part, heading = column.heading): Column<Row> {
  return { ...column, heading, value: (row) => column.value(partOf(row)), cell: (row) => column.cell?.(partOf(row)) };
}

/** A comparison, with the two conditions in place of their labels. */
export interface Pair extends Omit<Comparison, "condition" | "against"> {
  readonly condition: ConditionResult;
  readonly against: ConditionResult;
}

/** Those between these conditions that mean anything. */
export function pairsIn(comparisons: readonly Comparison[], conditions: readonly ConditionResult[]): Pair[] {
  const known = byLabel(conditions);
  return comparisons.flatMap((comparison) => {
    const [condition, against] = [known.get(comparison.condition), known.get(comparison.against)];
    return condition && against && !comparison.differentScales ? { ...comparison, condition, against } : [];
  });
}

export function pairColumns(
  conditions: readonly ConditionResult[],
  typeOf: (pair: Pair) => NamedMetric["type"],
): Column<Pair>[] {
  const named = conditionColumn(conditions);
  return [
    named,
    columnOf(named, ({ against }: Pair) => ({ condition: against }), "Against"),
    ...judgementColumns(typeOf, ({ condition, metric }) => figureLink(condition, { metric })),
  ];
}

/** A pair is listed if either of its sides passes the filters. */
export function ConditionPairs({ conditions, chosen, metric }: PairsProps) {
  const ofMetric = useStudy().results.comparisons.filter((comparison) => comparison.metric === metric.name);
  const [all, wanted] = [pairsIn(ofMetric, conditions), new Set(chosen)];
  if (all.length === 0) return null;
  return (
    <Family
      label="Comparisons"
      counts={["comparison", "between conditions"]}
      note="Each is the first condition minus the second, paired by trial. Each p has Holm's correction over all of this metric's comparisons; the intervals are not widened."
      columns={pairColumns(conditions, () => metric.type)}
      rows={all.filter(({ condition, against }) => wanted.has(condition) || wanted.has(against))}
    />
  );
}

export function PlayerPairs({ conditions, chosen, metric }: PairsProps) {
  const { value: sums, error } = useResource<PivotData>(paths.sums(useStudy().results.study.name, metric.name));
  const world = conditions[0]?.world ?? "";
  const all = useMemo(() => sums && comparePlayers(sums, world, metric.name), [sums, world]);
  if (!all) return <Waiting error={error} />;
  const wanted = byLabel(chosen);
  const rows = all.flatMap((comparison) => {
    const condition = wanted.get(comparison.condition);
    return condition ? { ...comparison, condition } : [];
  });
  type Row = (typeof rows)[number];
  const lacksAnswers = rows.some(({ condition }) => condition.answers.missing > 0);
  return (
    <Family<Row>
      label="Comparisons between players"
      counts={["comparison", "between players"]}
      note={`Each is the first player minus the second, in the same trials. Each p has Holm's correction over all of this metric's comparisons.${lacksAnswers ? " This table does not test whether missing answers could undo a difference." : ""}`}
      columns={[
        conditionColumn(conditions),
        playerColumn,
        columnOf(playerColumn, ({ condition, against }: Row) => ({ condition, player: against }), "Against"),
        ...judgementColumns<Row>(
          () => metric.type,
          ({ condition, player }) => figureLink(condition, { metric: metric.name, player }),
        ),
        ...(lacksAnswers ? [columnOf(missingColumn, ({ condition }: Row) => ({ condition }))] : []),
      ]}
      rows={rows}
    />
  );
}
