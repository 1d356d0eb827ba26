/** A study's results in so many lines of a terminal, however large the study is. */

import { listOf } from "../../kernel/wording.ts";
import { isScripted } from "../cast.ts";
import type { Results } from "../types.ts";
import { type Block, list, paragraph, section } from "./document.ts";
import { extentText, firstFew, intervalsText, isPaidFor, playersIn, usageText } from "./overview.ts";
import type { Room } from "./room.ts";
import { Shortlist } from "./shortlist.ts";
import { narrowContrasts, smallTables } from "./small-tables.ts";
import { clipped } from "./terminal.ts";

const MOST_PLAYERS = 6;
/** A heading, its rule and the blank line before it. */
const HEADING_LINES = 3;
const CONTRASTS = "the planned contrasts";
/** The longest that a count of findings without their details can make the note on what is left out. */
const DETAILS = "the details of 00 findings";

/** What was played, the planned contrasts, the findings, the warnings and the tables that fit, and then what was left out. */
export function summaryOf(results: Results, room: Room): Block[] {
  const { study, conditions, usage, findings, warnings } = results;
  const cost = isPaidFor(usage) ? usageText(usage) : "No model was called, so it cost nothing.";
  const opening: Block[] = [
    { type: "title", text: clipped(study.title, room.width) },
    ...list([extentText(conditions), playersText(results, room), cost, intervalsText(results)]),
  ];
  const shortlist = new Shortlist(results, room);
  const tables = smallTables(results, room.width);
  const others = conditions.length > 1 ? "effects, comparisons and other metrics" : "other metrics";
  const note = (unfit: readonly string[]) =>
    paragraph(`Left out: ${[...shortlist.leftOut, ...unfit, others].join("; ")}.`);
  room.reserve([...opening, note([DETAILS, CONTRASTS, ...tables.map(({ name }) => name)])]);
  room.skip(HEADING_LINES * [findings, warnings].filter(({ length }) => length > 0).length);

  // Many warnings must not crowd out the answers, nor the details the questions that the study itself asks.
  const lead = findings.slice(0, 1);
  shortlist.addReservations().addAnswers(lead).addDetails(lead);
  shortlist
    .addWarnings(room.left / 2)
    .addAnswers()
    .addWarnings();
  const contrasts = narrowContrasts(results);
  const hasContrasts = contrasts.length === 0 || room.take(contrasts, { gap: 1 });
  shortlist.addDetails();
  const fitting = tables.map(({ forms }) => forms.find((blocks) => room.take(blocks, { gap: 1 })));
  return [
    ...opening,
    ...(hasContrasts ? contrasts : []),
    ...section("Findings", list(shortlist.findings)),
    ...section("Warnings", list(shortlist.warnings)),
    ...fitting.flatMap((blocks) => blocks ?? []),
    note([...(hasContrasts ? [] : [CONTRASTS]), ...tables.flatMap(({ name }, index) => (fitting[index] ? [] : name))]),
  ];
}

/** Shorter still, to stand among other studies': its description, its first findings, and what the warnings are about. */
export function digestOf(results: Results, room: Room): Block[] {
  const { study, conditions, usage, warnings } = results;
  // An answer is hard to follow without its figures, which its first detail gives.
  const findings = results.findings.map((finding) => ({ ...finding, details: finding.details.slice(0, 1) }));
  const played = [
    study.description ?? extentText(conditions),
    // The usage is the whole run's, and would seem to be that of strategies if it stood under them.
    ...(conditions.every(isScripted) ? [] : [playersText(results, room), usageText(usage)]),
  ];
  const shortlist = new Shortlist({ findings, warnings }, room);
  const digest = (leftOut: readonly string[]) =>
    section(
      clipped(study.title, room.width),
      list([...played, ...shortlist.findings, leftOut.length > 0 && `The report adds ${leftOut.join(", and ")}.`]),
    );
  room.reserve(digest(shortlist.leftOut));
  return digest(shortlist.addReservations().addFirstWhole().leftOut);
}

function playersText({ conditions }: Results, { width }: Room): string {
  return `Players: ${listOf(firstFew(playersIn(conditions), MOST_PLAYERS).map((player) => clipped(player, width)))}.`;
}
