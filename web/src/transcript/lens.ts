import { groupBy, unique } from "../../../src/kernel/collections.ts";
import type { Row, Sight } from "../../../src/kernel/page/transcript.ts";
import { seatName } from "../../../src/kernel/wording.ts";
import type { Game } from "./game.ts";

/** How a reader has chosen to look at a trial. */
export interface Lens {
  /** The chosen round. A feed shows others beside it. */
  readonly round?: number;
  /** The seat to pick out. */
  readonly seat?: number;
  /** The seat through whose eyes the trial is shown, if any. */
  readonly viewer?: number;
  /** The one kind of mark that counts, by its key. By default, all do. */
  readonly marks?: string;
  readonly markedOnly?: boolean;
  /** What a search looked for, and the text of the passage that it led to. */
  readonly phrase?: string;
  readonly passage?: string;
}

export function sees({ viewer }: Lens, seats: readonly number[]): boolean {
  return viewer === undefined || seats.includes(viewer);
}

export function isInSight({ viewer, round = 0 }: Lens, sights?: readonly Sight[]): boolean {
  if (viewer === undefined || !sights) return true;
  return sights.some(({ seat = viewer, from = round, to = round }) => seat === viewer && from <= round && round <= to);
}

/** Whether a row is drawn. */
export function passes(game: Game, lens: Lens) {
  const { seat, viewer, markedOnly } = lens;
  return (row: Row): boolean => {
    const { seats = [], seenBy = seats } = row;
    if (markedOnly && !isMarked(game, row, lens)) return false;
    if (viewer !== undefined) return (seenBy === "all" || seenBy.includes(viewer)) && isInSight(lens, row.inSight);
    return seenBy === "all" || !game.narrows || seat === undefined || seats.length === 0 || seats.includes(seat);
  };
}

/** Whether a row concerns the chosen seat, or holds the passage that a search led to. */
export function isChosen(row: Row, lens: Lens): boolean {
  return (lens.seat !== undefined && row.seats?.includes(lens.seat)) || isHit(row, lens);
}

export function isHit(row: Row, { round, seat, passage }: Lens): boolean {
  if (!passage || row.round !== round || (seat !== undefined && row.seats?.includes(seat) === false)) return false;
  const holds = (part: unknown): boolean =>
    typeof part === "string" ? part.includes(passage) : Object.values(part ?? {}).some(holds);
  return holds([row.cells, row.below]);
}

export function isMarked(game: Game, row: Row, lens: Lens): boolean {
  const key = markOf(game, row, lens)?.key;
  return key !== undefined && key === (lens.marks ?? key);
}

/** A kind of mark, such as "thefts by Agent 3", and the rounds that have it. */
export interface Marks {
  readonly key: string;
  readonly label: string;
  readonly rounds: readonly number[];
}

export function marksIn(game: Game, lens: Lens): Marks[] {
  const marks = game.sections.flatMap(({ rows }) => rows.flatMap((row) => markOf(game, row, lens) ?? []));
  return [...groupBy(marks, ({ key }) => key)].map(([key, some]) => ({
    key,
    label: some[0]?.label ?? key,
    rounds: unique(some.map(({ round }) => round)),
  }));
}

/** Marks follow the chosen seat. A seat's view has none, since a mark may tell what the seat could not know. */
function markOf(game: Game, { round, seats = [], marked, topic, by }: Row, { seat, viewer }: Lens) {
  if (!marked || viewer !== undefined) return undefined;
  const key = topic ?? game.marked ?? "marked rows";
  if (seat !== undefined && seats.length > 0 && !seats.includes(seat)) return undefined;
  if (seat === undefined || !by) return { round, key, label: key };
  const sided = `${key} ${by.includes(seat) ? "by" : "against"}`;
  return { round, key: sided, label: `${sided} ${seatName(seat)}` };
}
