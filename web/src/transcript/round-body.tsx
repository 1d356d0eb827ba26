import type { Row, Section } from "../../../src/kernel/page/transcript.ts";
import { useFirst } from "../components/controls.tsx";
import { Folded } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { draw, type Place, sortKey } from "./content.tsx";
import { type Game, rowsIn } from "./game.ts";
import { isChosen, isHit, isMarked, type Lens, passes } from "./lens.ts";
import { CAUSES, triesLink } from "./missing.tsx";

/** The answers that were missing from one round, and then the round as its world describes it. */
export function RoundBody({ game, round, lens = {} }: { game: Game; round: number; lens?: Lens }) {
  const place = { game, round, lens };
  const missing = game.missing
    .filter((answer) => answer.round === round && passes(game, lens)({ round, seats: [answer.seat], cells: [] }))
    .map((answer) => (
      <p key={`${answer.kind}.${answer.seat}`} class="row">
        {draw([{ badge: "missing", tone: "bad" }, { seat: answer.seat }], place)}
        {draw(` gave no answer to “${answer.kind}”: ${CAUSES[answer.cause]}. `, place)}
        <a href={triesLink({ ...game, ...answer }, lens.viewer === undefined ? {} : { view: "seat" })}>Every try</a>
      </p>
    ));
  const parts = game.sections.flatMap((section, index) => {
    const rows = rowsIn(section, round).filter(passes(game, lens));
    if (game.narrows) rows.sort((a, b) => Number(isChosen(b, lens)) - Number(isChosen(a, lens)));
    return rows.length > 0 ? <Part key={index} {...place} section={{ ...section, rows }} /> : [];
  });
  return missing.length + parts.length > 0 ? [missing, parts] : <p class="row muted">{whyEmpty(place)}</p>;
}

function whyEmpty({ game, round, lens }: Place): string {
  if (round > game.endedRounds) return "This round has not ended.";
  if (lens.markedOnly) return "Nothing in this round is marked.";
  return lens.seat === undefined ? "Nothing was recorded in this round." : "Nothing in this round concerns this seat.";
}

type PartProps = Place & { section: Section };

/** What the reader came for is never folded away, nor left behind "Show all". */
function Part({ section, ...place }: PartProps) {
  const { game, lens } = place;
  const { title, layout, folded, rows, first = layout === "table" ? 30 : 40 } = section;
  const firstMarked = rows.findIndex((row) => isMarked(game, row, lens));
  const needed =
    1 +
    Math.max(
      firstMarked,
      rows.findLastIndex((row) => isChosen(row, lens)),
    );
  const Rows = layout === "table" ? RowTable : RowList;
  const body = <Rows {...place} section={{ ...section, first: Math.max(first, needed) }} />;
  const heading = `${title ?? "Rows"} (${rows.length})`;
  return folded ? (
    <Folded
      look="part"
      name={title ?? "Rows"}
      summary={heading}
      opens={firstMarked >= 0 || rows.some((row) => isHit(row, lens))}
    >
      {body}
    </Folded>
  ) : (
    <>
      {title && <h4 class="part">{heading}</h4>}
      {body}
    </>
  );
}

function classesOf(row: Row, { game, lens }: Place): string {
  const isFocus = isChosen(row, lens) && (!game.narrows || row.seenBy === "all");
  return [isFocus && "focus", isMarked(game, row, lens) && "flagged", isHit(row, lens) && "hit"]
    .filter(Boolean)
    .join(" ");
}

function RowTable({ section: { title = "Rows", headings = [], rows, first }, ...place }: PartProps) {
  const columns = headings.map(
    (heading, index): Column<Row> => ({
      heading: String(sortKey(heading, place.lens) ?? ""),
      numeric: rows.some(({ cells }) => typeof cells[index] === "number"),
      value: ({ cells }) => sortKey(cells[index], place.lens),
      cell: (row) => (
        <div class={index === 0 ? classesOf(row, place) : undefined}>
          {sortKey(row.cells[index], place.lens) === undefined ? "–" : draw(row.cells[index], { ...place, row })}
        </div>
      ),
    }),
  );
  return <Table label={title} {...{ columns, rows, first }} />;
}

function RowList({ section, ...place }: PartProps) {
  const { title = "Rows", layout = "columns", headings = [], rows, first = rows.length } = section;
  const [shown, more] = useFirst(rows, first, title);
  return (
    <>
      {shown.map((row, index) => (
        <div key={index} class={`row ${classesOf(row, place)}`}>
          <div class={`columns ${layout}`} style={{ "--steps": Math.max(1, row.cells.length - 2) }}>
            {row.cells.map((cell, column) => (
              <div key={column}>
                {headings[column] && <h4>{draw(headings[column], place)}</h4>}
                {draw(cell, { ...place, row })}
              </div>
            ))}
          </div>
          {draw(row.below, { ...place, row })}
        </div>
      ))}
      {more}
    </>
  );
}
