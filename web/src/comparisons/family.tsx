import { isSignificant, type Judgement } from "../../../src/analysis/statistics/family.ts";
import { count, counted } from "../../../src/kernel/format.ts";
import { Notice, Section } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { changed, type Query, type Route, useRoute } from "../route.ts";

/** `settled` is the same key under an older name, which links may still bear. */
export const isSignificantOnly = (query: Route["query"]) => Boolean(query.significant ?? query.settled);
export const significantQuery = (only: boolean): Query => ({ significant: only ? 1 : undefined, settled: undefined });

interface FamilyProps<Row> {
  /** The table's. */
  readonly label: string;
  /** What the heading counts, in the singular, and any words to follow it. */
  readonly counts: readonly [noun: string, more?: string];
  readonly note: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly first?: number;
}

/** Differences that were tested together. The significant ones come first, and their count leads to them alone. */
export function Family<Row extends Judgement>({ counts: [noun, more], note, rows, ...table }: FamilyProps<Row>) {
  const only = isSignificantOnly(useRoute().query);
  if (rows.length === 0)
    return (
      <Notice>
        No {noun} {more} passes the filters.
      </Notice>
    );
  const significant = rows.filter(isSignificant);
  const shown = only ? significant : [...significant, ...rows.filter((row) => !isSignificant(row))];
  const title = (
    <>
      <a href={changed(significantQuery(true))}>{count(significant.length)}</a> of{" "}
      <a href={changed(significantQuery(false))}>{counted(rows.length, noun)}</a> {more}{" "}
      {significant.length === 1 || rows.length === 1 ? "is" : "are"} significant
    </>
  );
  return <Section {...{ title, note }}>{shown.length > 0 && <Table {...table} rows={shown} />}</Section>;
}
