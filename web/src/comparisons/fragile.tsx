import type { Results } from "../../../src/analysis/types.ts";
import { capitalised, counted } from "../../../src/kernel/format.ts";
import { Section } from "../components/layout.tsx";
import { Table } from "../components/table.tsx";
import { studyLink } from "../route.ts";
import { metricOf, useStudy } from "../study.ts";
import { type Pair, pairColumns, pairsIn } from "./pairs.tsx";

/** What the warning "Missing answers could undo 3 significant differences" counts. They may be of several metrics. */
export function FragilePairs({ world }: { world?: string }) {
  const { results } = useStudy();
  const rows = fragileIn(results, world);
  const about = ({ condition, metric }: Pair) => metricOf(results, condition.world, metric);
  const linkTo = (pair: Pair) =>
    studyLink(results.study.name, "comparisons", { world: pair.condition.world, metric: pair.metric });
  return (
    <Section
      title={`Missing answers could undo ${counted(rows.length, "significant difference")}`}
      note="Each is the first condition minus the second, and would not be significant if the missing answers had all gone against it."
      controls={
        <>
          <a href={studyLink(results.study.name, "transcripts", { world, missing: 1 })}>The missing answers</a>
          <a href={studyLink(results.study.name, "comparisons", { world })}>All comparisons</a>
        </>
      }
    >
      {rows.length > 0 && (
        <Table
          label="Comparisons"
          columns={[
            {
              heading: "Metric",
              value: (pair) => about(pair).label,
              cell: (pair) => <a href={linkTo(pair)}>{capitalised(about(pair).label)}</a>,
            },
            ...pairColumns(results.conditions, (pair) => about(pair).type),
          ]}
          rows={rows}
        />
      )}
    </Section>
  );
}

function fragileIn({ comparisons, conditions }: Results, world?: string): Pair[] {
  return pairsIn(
    comparisons.filter(({ fragile }) => fragile),
    conditions.filter((condition) => !world || condition.world === world),
  );
}
