/** A study's results in so many lines of a terminal, however large the study is. */

import { groupBy } from "../../kernel/collections.ts";
import { count, counted } from "../../kernel/format.ts";
import { listOf } from "../../kernel/wording.ts";
import type { Finding, Results, Warning } from "../types.ts";
import { type Block, list, paragraph, section } from "./document.ts";
import { extentText, findingItem, intervalsText, isPaidFor, playersIn, usageText } from "./overview.ts";
import type { Room } from "./room.ts";
import { type SmallTable, smallTables } from "./small-tables.ts";
import { clipped } from "./terminal.ts";

/** The findings that say how to take all the others. */
const RESERVATIONS = ["scripted", "less-certain"];
const MOST_PLAYERS = 6;
/** A heading, its rule and the blank line before it. */
const HEADING_LINES = 3;

const WARNING_TOPICS: Readonly<Record<Warning["kind"], string>> = {
  "missing-answers": "missing answers",
  copies: "trials that are copies",
  "ignored-setting": "ignored settings",
  provider: "a provider's replies",
  "serving-changed": "a change in what was served",
  unfinished: "unfinished trials",
  "few-trials": "too few trials",
  intervals: "the intervals",
  scoring: "scoring",
  labels: "labels",
  conclusions: "a world's own findings",
};

/** What was played, the findings, the warnings and the tables that fit, and then what was left out. */
export function summaryOf(results: Results, room: Room): Block[] {
  const opening = openingOf(results, room.width);
  const tables = smallTables(results, room.width);
  const others = results.conditions.length > 1 ? "effects, comparisons and other metrics" : "other metrics";
  const note = (told: Told, unfit: readonly SmallTable[]) =>
    paragraph(leftOut([...untold(results, told), listOf(unfit.map(({ name }) => name)), others]));
  room.reserve([...opening, note(NOTHING, tables)]);
  room.skip(HEADING_LINES * [results.findings, results.warnings].filter(({ length }) => length > 0).length);

  const told = choose(results, room);
  const fitting = tables.map(({ forms }) => forms.find((blocks) => room.take(blocks, { gap: 1 })));
  return [
    ...opening,
    ...section("Findings", list(told.findings.map(findingItem))),
    ...section("Warnings", list(told.warnings.map(({ text }) => text))),
    ...fitting.flatMap((blocks) => blocks ?? []),
    note(
      told,
      tables.filter((_, index) => !fitting[index]),
    ),
  ];
}

/** Shorter still, to stand among other studies': the findings that fit, and what the warnings are about. */
export function digestOf(results: Results, room: Room): Block[] {
  const { study, conditions, usage } = results;
  const played = [extentText(conditions), ...(isPaidFor(usage) ? [usageText(usage)] : [])];
  const digest = (told: Told) => {
    const rest = untold(results, told);
    const items = [...told.findings.map(findingItem), ...(rest.length > 0 ? [leftOut(rest)] : [])];
    return section(clipped(study.title, room.width), list([...played, ...items]));
  };
  room.reserve(digest(NOTHING));
  return digest(choose({ findings: results.findings, warnings: [] }, room));
}

/** "2 warnings, about missing answers and scoring". */
export function warningsText(warnings: readonly Warning[]): string {
  const topics = [...groupBy(warnings, ({ kind }) => WARNING_TOPICS[kind]).keys()];
  return `${counted(warnings.length, "warning")} about ${listOf(topics)}`;
}

type Told = Pick<Results, "findings" | "warnings">;
const NOTHING: Told = { findings: [], warnings: [] };

/** A finding is given with all its caveats or not at all. Warnings come before the later findings, up to half the room. */
function choose({ findings, warnings }: Told, room: Room): Told {
  const isFirst = (finding: Finding, index: number) => index === 0 || RESERVATIONS.includes(finding.code);
  const takeFinding = (finding: Finding) => room.take(list([findingItem(finding)]));
  const takeWarning = ({ text }: Warning, spare: number) => room.take(list([text]), { spare });
  const chosen = new Set<Finding | Warning>(findings.filter(isFirst).reverse().filter(takeFinding));
  const half = room.left / 2;
  for (const warning of warnings) if (takeWarning(warning, half)) chosen.add(warning);
  for (const finding of findings) if (!chosen.has(finding) && takeFinding(finding)) chosen.add(finding);
  for (const warning of warnings) if (!chosen.has(warning) && takeWarning(warning, 0)) chosen.add(warning);
  return { findings: findings.filter((one) => chosen.has(one)), warnings: warnings.filter((one) => chosen.has(one)) };
}

function untold({ findings, warnings }: Told, told: Told): string[] {
  const others = warnings.filter((warning) => !told.warnings.includes(warning));
  const many = findings.length - told.findings.length;
  return [...(others.length > 0 ? [warningsText(others)] : []), ...(many > 0 ? [counted(many, "finding")] : [])];
}

function leftOut(things: readonly string[]): string {
  return `Left out: ${things.filter(Boolean).join("; ")}.`;
}

function openingOf(results: Results, width: number): Block[] {
  const { study, conditions, usage } = results;
  const players = playersIn(conditions);
  const more = players.length > MOST_PLAYERS ? [`${count(players.length - MOST_PLAYERS)} more`] : [];
  const named = players.slice(0, MOST_PLAYERS).map((player) => clipped(player, width));
  const cost = isPaidFor(usage) ? usageText(usage) : "No model was called, so it cost nothing.";
  return [
    { type: "title", text: clipped(study.title, width) },
    ...list([extentText(conditions), `Players: ${listOf([...named, ...more])}.`, cost, intervalsText(results)]),
  ];
}
