import type { ComponentChildren } from "preact";
import { keyFor, useQuery } from "../route.ts";
import { useFirst } from "./controls.tsx";
import { useFit } from "./table-fit.ts";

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

/** Its order, and how much of it is shown, live in the address, under its label. */
export function Table<Row>({ label, columns, rows, first = 30 }: TableProps<Row>) {
  const [order, setOrder] = useQuery(keyFor("sort", label));
  const by = columns.find(({ heading }) => order === `${heading}.asc` || order === `${heading}.desc`);
  const sign = order?.endsWith(".asc") ? 1 : -1;
  const sorted = by ? rows.toSorted((a, b) => compare(by.value(a), by.value(b), sign)) : rows;
  const [shown, more] = useFirst(sorted, first, label);
  const sortBy = (column: Column<Row>) =>
    setOrder(`${column.heading}.${(column === by ? sign > 0 : column.numeric) ? "desc" : "asc"}`);
  const frame = useFit(columns.length);
  // The columns before the first figure name the row.
  const names = Math.max(
    1,
    columns.findIndex(({ numeric }) => numeric),
  );
  const styled = (place: number) =>
    place < names
      ? { class: "name", style: { "--place": place, "--names": names } }
      : { class: columns[place]?.numeric ? "numeric" : undefined };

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
                  {...styled(index)}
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
                  <td key={place} {...styled(place)} data-heading={column.heading}>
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

/** Empty cells go last in either direction. */
function compare(a: SortKey, b: SortKey, sign: number): number {
  if (a === null || a === undefined || b === null || b === undefined) {
    return Number(a === null || a === undefined) - Number(b === null || b === undefined);
  }
  if (typeof a === "number" && typeof b === "number") return sign * (a - b);
  return sign * String(a).localeCompare(String(b), "en", { numeric: true });
}
