import { count } from "../../kernel/format.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { who } from "../cast.ts";
import type { ConditionResult, Figures } from "../types.ts";
import { estimateCell, missingCell, type Selection, tagsText } from "./cells.ts";
import { type Block, figures, list, paragraph, type Row, section, table, words } from "./document.ts";
import { playersIn } from "./overview.ts";

/** Beyond this many conditions, only the table with one row for each is shown unasked. */
const MOST_IN_DETAIL = 24;

const isDefined = (estimate?: Estimate) => (estimate?.mean ?? null) !== null;

export function byCondition(selection: Selection): Block[] {
  const players = paragraph(`Players: ${playersIn(selection.conditions).join(", ")}.`);
  return section("By condition", [players, ...conditionTable(selection)]);
}

export function conditionTable({ conditions, metrics }: Selection): Block[] {
  const shown = metrics.filter(({ name }) => conditions.some((condition) => isDefined(condition.metrics[name])));
  return table(
    [words("condition"), figures("trials"), figures("missing"), ...shown.map(({ label }) => figures(label))],
    conditions.map(({ label, trials, answers, metrics: own }) => [
      label,
      `${trials.done}/${trials.planned}`,
      missingCell(answers),
      ...shown.map(({ name, type }) => estimateCell(own[name], type, trials.done)),
    ]),
  );
}

/** Rows under each condition's label, or a note of how to get them if there would be too many. */
export function detail(
  heading: string,
  { conditions, full }: Selection,
  columns: Parameters<typeof table>[0],
  rowsOf: (condition: ConditionResult) => Row[],
): Block[] {
  const groups = conditions
    .map((condition) => ({ condition, rows: rowsOf(condition) }))
    .filter(({ rows }) => rows.length > 0);
  if (groups.length > MOST_IN_DETAIL && !full) {
    return section(heading, [
      paragraph(`Left out for ${count(groups.length)} conditions: pick some with --condition TEXT, or add --full.`),
    ]);
  }
  const rows = groups.flatMap(({ condition, rows }) =>
    conditions.length > 1 ? [{ caption: condition.label }, ...rows] : rows,
  );
  return section(heading, table(columns, rows));
}

export function byPlayer(selection: Selection): Block[] {
  const measured = ({ players }: ConditionResult) =>
    Object.entries(players).filter(([, own]) => selection.metrics.some(({ name }) => isDefined(own[name])));
  const mixed = selection.conditions.filter((condition) => measured(condition).length > 1);
  const shown = selection.metrics.filter(({ name }) =>
    mixed.some((each) => measured(each).some(([, own]) => isDefined(own[name]))),
  );
  const anyMissing = mixed.some(({ answers }) => answers.missing > 0);
  const columns = [
    words("player"),
    ...(anyMissing ? [figures("missing")] : []),
    ...shown.map(({ label }) => figures(label)),
  ];
  return detail("By player", selection, columns, (condition) => {
    if (!mixed.includes(condition)) return [];
    const row = (title: string, missing: string, own: Figures) => [
      title,
      ...(anyMissing ? [missing] : []),
      ...shown.map(({ name, type }) => estimateCell(own[name], type, condition.trials.done)),
    ];
    return [
      ...measured(condition).map(([player, own]) =>
        row(
          `${condition.cast[player]?.seats}× ${who(condition, player)}`,
          missingCell(condition.answers.byPlayer[player]),
          own,
        ),
      ),
      ...Object.entries(condition.groups).map(([tag, own]) => row(`all tagged ${tag}`, "", own)),
    ];
  });
}

export function byTags(selection: Selection): Block[] {
  return selection.metrics.flatMap(({ name, label, type }) =>
    detail(`By tag: ${label}`, selection, [words("tags"), words("whose"), figures(label)], (condition) =>
      condition.splits
        .filter(
          ({ metric, player }) =>
            metric === name && (player === undefined || Object.keys(condition.players).length > 1),
        )
        .map((split) => [
          tagsText(split.tags),
          split.player === undefined ? "all seats" : who(condition, split.player),
          estimateCell(split, type, condition.trials.done),
        ]),
    ),
  );
}

/** A verdict on one player is a detail, and is shown only when asked for. */
export function verdicts({ conditions, full }: Selection): Block[] {
  if (conditions.length > MOST_IN_DETAIL && !full) return [];
  const items = conditions.flatMap(({ label, verdicts: own }) =>
    own
      .filter(({ player }) => full || player === undefined)
      .map(({ text }) => (conditions.length > 1 ? `${label}: ${text}` : text)),
  );
  return section("Verdicts", list(items));
}
