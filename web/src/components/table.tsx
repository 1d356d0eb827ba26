import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { keyFor, useQuery } from "../route.ts";
import { useWidth } from "../width.ts";
import { useFirst } from "./controls.tsx";

type SortKey = string | number | null | undefined;

export interface Column<Row> {
  readonly heading: string;
  readonly hint?: string;
  readonly numeric?: boolean;
  /** What the column sorts by. It is also what the cell shows, unless there is a `cell`. */
  value(row: Row): SortKey;
  cell?(row: Row): ComponentChildren;
}

interface TableProps<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly first?: number;
}

/** With more columns than this, a stacked row would fill a screen. */
const MOST_STACKED = 16;

/** Its order, and how much of it is shown, live in the address, under its label. */
export function Table<Row>({ label, columns, rows, first = 30 }: TableProps<Row>) {
  const [order, setOrder] = useQuery(keyFor("sort", label));
  const by = columns.find(({ heading }) => order === `${heading}.asc` || order === `${heading}.desc`);
  const sign = order?.endsWith(".asc") ? 1 : -1;
  const sorted = by ? rows.toSorted((a, b) => compare(by.value(a), by.value(b), sign)) : rows;
  const [shown, more] = useFirst(sorted, first, undefined, label);
  const sortBy = (column: Column<Row>) =>
    setOrder(`${column.heading}.${(column === by ? sign > 0 : column.numeric) ? "desc" : "asc"}`);
  const frame = useFit(columns.length > MOST_STACKED ? "pinned" : "stacked");

  return (
    <>
      <div class="scroll" ref={frame}>
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map((column, index) => (
                <th
                  key={index}
                  scope="col"
                  class={column.numeric ? "numeric" : undefined}
                  aria-sort={column === by ? (sign > 0 ? "ascending" : "descending") : undefined}
                >
                  <button type="button" title={column.hint} onClick={() => sortBy(column)}>
                    {column.heading}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, index) => (
              <tr key={index}>
                {columns.map((column, place) => (
                  <td key={place} class={column.numeric ? "numeric" : undefined} data-heading={column.heading}>
                    {column.cell ? column.cell(row) : (column.value(row) ?? "–")}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </>
  );
}

/** A table that is too wide for its frame stacks the cells of each row, or scrolls past its pinned first column. */
function useFit(narrow: "stacked" | "pinned") {
  const frame = useRef<HTMLDivElement>(null);
  useWidth(frame);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    // The frame keeps its height while the plain table is measured, or the page would lose its place.
    element.style.minHeight = `${element.offsetHeight}px`;
    element.dataset.layout = "plain";
    if (element.scrollWidth > element.clientWidth) element.dataset.layout = narrow;
    element.style.minHeight = "";
  });
  return frame;
}

/** Empty cells go last in either direction. */
function compare(a: SortKey, b: SortKey, sign: number): number {
  if (a === null || a === undefined || b === null || b === undefined) {
    return Number(a === null || a === undefined) - Number(b === null || b === undefined);
  }
  if (typeof a === "number" && typeof b === "number") return sign * (a - b);
  return sign * String(a).localeCompare(String(b), "en", { numeric: true });
}
