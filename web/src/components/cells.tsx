/** The cells and columns that most tables share. */

import type { ConditionResult } from "../../../src/analysis/types.ts";
import { capitalised, count, partsOf } from "../../../src/kernel/format.ts";
import type { Estimate, Metric } from "../../../src/kernel/metrics.ts";
import { conditionLink, figureLink, type Query } from "../route.ts";
import { estimateOf, lineUpAmong, type NamedMetric } from "../study.ts";
import { useTranscriptsLink } from "./evidence.tsx";
import { Named } from "./layout.tsx";
import type { Column } from "./table.tsx";

interface FigureProps {
  readonly estimate: Estimate;
  readonly type: Metric["type"];
  readonly href?: string;
  /** For a rate. */
  readonly unit?: string;
}

/** A figure above its interval and its n. */
export function Figure({ estimate, type, href, unit = "%" }: FigureProps) {
  if (estimate.mean === null) return <span class="muted">–</span>;
  const { mean, bounds } = partsOf(estimate, type);
  const Tag = href ? "a" : "span";
  return (
    <Tag class="figure" href={href}>
      <b>{type === "rate" ? mean + unit : mean}</b>
      <small>
        {bounds ? bounds.join(" to ") : "no interval"} · n={estimate.n}
      </small>
    </Tag>
  );
}

/** A column of figures, which sorts by their means. */
export function figureColumn<Row>(heading: string, figureOf: (row: Row) => FigureProps): Column<Row> {
  return {
    heading,
    numeric: true,
    value: (row) => figureOf(row).estimate.mean,
    cell: (row) => <Figure {...figureOf(row)} />,
  };
}

export function Player({ name, model }: { name: string; model: string }) {
  return (
    <span class="player">
      <b>{name}</b> {model !== name && <span class="model">{model}</span>}
    </span>
  );
}

export interface Placed {
  readonly condition: ConditionResult;
  readonly player?: string;
}

export function conditionColumn(conditions: readonly ConditionResult[]): Column<Placed> {
  const lineUpOf = lineUpAmong(conditions);
  return {
    heading: "Condition",
    value: ({ condition }) => condition.label,
    cell: ({ condition }) => (
      <Named remark={lineUpOf(condition)}>
        <a href={conditionLink(condition)}>{condition.label}</a>
      </Named>
    ),
  };
}

export const playerColumn: Column<Placed> = {
  heading: "Player",
  value: ({ player }) => player,
  cell: ({ condition, player }) =>
    player === undefined ? "All seats" : <Player name={player} model={condition.cast[player]?.model ?? ""} />,
};

export function metricColumn({ name, label, description, type }: NamedMetric): Column<Placed> {
  const column = figureColumn<Placed>(capitalised(label), ({ condition, player }) => ({
    estimate: estimateOf(condition, name, player),
    type,
    href: figureLink(condition, { metric: name, player }),
  }));
  return { ...column, hint: description };
}

const answersOf = ({ condition: { answers }, player }: Placed) =>
  (player === undefined ? answers : answers.byPlayer[player]) ?? { asked: 0, missing: 0 };

export const missingColumn: Column<Placed> = {
  heading: "Missing",
  hint: "Answers missing, of those asked for",
  numeric: true,
  value: (row) => answersOf(row).missing,
  cell: (row) => (
    <Count
      condition={row.condition}
      part={answersOf(row).missing}
      whole={answersOf(row).asked}
      query={{ missing: 1, player: row.player }}
    />
  ),
};

export const countColumns: readonly Column<Placed>[] = [
  {
    heading: "Trials",
    hint: "Trials done, of those planned",
    numeric: true,
    value: ({ condition }) => condition.trials.done,
    cell: ({ condition }) => (
      <Count condition={condition} part={condition.trials.done} whole={condition.trials.planned} />
    ),
  },
  missingColumn,
];

interface CountProps {
  readonly condition: ConditionResult;
  readonly part: number;
  readonly whole: number;
  /** Picks what is counted out of the condition's transcripts. */
  readonly query?: Query;
}

function Count({ condition, part, whole, query }: CountProps) {
  const href = useTranscriptsLink()([condition], query);
  const Tag = part > 0 ? "a" : "span";
  return (
    <Tag class="figure count" href={part > 0 ? href : undefined}>
      {count(part)} <small>of {count(whole)}</small>
    </Tag>
  );
}
