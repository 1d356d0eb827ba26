import { differencesText, publishedModel, publishedValue, sourcesText } from "../../../src/analysis/published-text.ts";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import { unique } from "../../../src/kernel/collections.ts";
import { capitalised, counted } from "../../../src/kernel/format.ts";
import { conditionColumn, figureColumn } from "../components/cells.tsx";
import { Folded, Named, Section } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { figureLink } from "../route.ts";
import { metricOf, nameWithModel, tagsText, useStudy } from "../study.ts";

/** A paper's figures beside the model that they were measured on. Those of other models are folded away. */
export function Published({ conditions }: { conditions: readonly ConditionResult[] }) {
  const { results } = useStudy();
  const rows = conditions.flatMap((condition) =>
    condition.published.map((one) => ({ ...one, ...metricOf(results, condition.world, one.metric), condition })),
  );
  if (rows.length === 0) return null;
  const columns: Column<(typeof rows)[number]>[] = [
    conditionColumn(results.conditions),
    {
      heading: "Metric",
      value: ({ label }) => label,
      cell: ({ label, condition, player, tags }) => (
        <Named
          remark={(player ? [player] : unique(condition.seats))
            .map((name) => nameWithModel(condition, name))
            .join(", ")}
        >
          {capitalised(label)}
          {tags && `, ${tagsText(condition, tags)}`}
        </Named>
      ),
    },
    figureColumn("This run", ({ measured, type, condition, metric, player }) => ({
      estimate: measured,
      type,
      href: figureLink(condition, { metric, player }),
    })),
    { heading: "Published", numeric: true, value: ({ value }) => value, cell: (row) => publishedValue(row, row.type) },
    {
      heading: "Published for",
      value: publishedModel,
      cell: (row) => (
        <Named remark={[row.table, differencesText(row)].filter(Boolean).join("; ")}>{publishedModel(row)}</Named>
      ),
    },
  ];
  const [own, others] = [rows.filter(({ sameModel }) => sameModel), rows.filter(({ sameModel }) => !sameModel)];
  return (
    <Section title="Beside the published figures" note={sourcesText(rows)}>
      {own.length > 0 ? (
        <Table label="Published figures" columns={columns} rows={own} first={15} />
      ) : (
        <p>No figure was published for the models that played here.</p>
      )}
      {others.length > 0 && (
        <Folded
          name="published"
          summary={`${counted(others.length, "figure")} for models other than the condition's own`}
        >
          <Table label="Figures for other models" columns={columns} rows={others} first={15} />
        </Folded>
      )}
    </Section>
  );
}
