import type { Exhibits as Declared, Exhibit } from "../../../src/analysis/exhibits/types.ts";
import { paths } from "../../../src/report/resources.ts";
import { Charts } from "../charts/charts.tsx";
import { Menu } from "../components/controls.tsx";
import { Folded, Notice, Section, Waiting } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { useResource } from "../resource.ts";
import { useStudy } from "../study.ts";
import type { TabProps } from "./tables.tsx";

/** The tables and figures that the study declares, one at a time. */
export function Exhibits({ conditions, query }: TabProps) {
  const { value, error } = useResource<Declared>(paths.exhibits(useStudy().results.study.name));
  if (!value) return <Waiting error={error} />;
  const { exhibits, missing } = value;
  const shown = exhibits.find(({ name }) => name === query.name) ?? exhibits[0];
  return (
    <>
      <div class="controls toolbar">
        <Menu label="Exhibit" name="name" options={exhibits.map((one) => [one.name, headingOf(one)])} />
      </div>
      {shown ? (
        <Section key={shown.name} title={headingOf(shown)} note={shown.notes.join(" ")}>
          <Charts
            charts={shown.charts.map((chart) => ({ ...chart, wide: shown.charts.length === 1 }))}
            conditions={conditions}
          />
          <Cells {...shown} />
        </Section>
      ) : (
        <Notice>This run gives none of the tables that its study declares.</Notice>
      )}
      {missing.length > 0 && (
        <Folded name="missing" summary={`Declared, but not given by this run: ${missing.length}`}>
          <ul>
            {missing.map((one) => (
              <li key={one.name}>
                {headingOf(one)}. <span class="muted">{one.reason}</span>
              </li>
            ))}
          </ul>
        </Folded>
      )}
    </>
  );
}

function headingOf({ title, after }: Pick<Exhibit, "title" | "after">): string {
  return after ? `${title} (after ${after})` : title;
}

function Cells({ title, table }: Exhibit) {
  const columns = table.columns.map(({ title: heading, holds }, index): Column<readonly string[]> => {
    if (holds === "words") return { heading, value: (row) => row[index] };
    const value = (row: readonly string[]) => (row[index] === "–" ? null : Number.parseFloat(row[index] ?? ""));
    return { heading, numeric: true, value, cell: (row) => <span class="unbroken">{row[index]}</span> };
  });
  return <Table label={title} columns={columns} rows={table.rows.flatMap((row) => ("caption" in row ? [] : [row]))} />;
}
