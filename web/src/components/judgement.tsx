/** The columns of a difference that was tested, which comparisons and effects share. */

import { isSignificant } from "../../../src/analysis/statistics/family.ts";
import type { Comparison, ComparisonOutcome } from "../../../src/analysis/types.ts";
import { counted } from "../../../src/kernel/format.ts";
import type { Metric } from "../../../src/kernel/metrics.ts";
import { figureColumn } from "./cells.tsx";
import { Badge, Named } from "./layout.tsx";
import type { Column } from "./table.tsx";

type Judged = Pick<Comparison, "difference" | "adjustedP" | "outcome" | "trialsNeeded" | "fragile">;

const OUTCOMES: Readonly<Record<ComparisonOutcome, readonly [word: string, gloss?: string]>> = {
  higher: ["↑ higher"],
  lower: ["↓ lower"],
  open: ["not significant"],
  same: ["same", "in every trial"],
  fixed: ["no test", "the trials are copies"],
};

export function judgementColumns<Row extends Judged>(
  typeOf: (row: Row) => Metric["type"],
  linkOf?: (row: Row) => string,
): Column<Row>[] {
  return [
    figureColumn("Difference", (row) => ({
      estimate: row.difference,
      type: typeOf(row),
      unit: " points",
      href: linkOf?.(row),
    })),
    {
      heading: "Holm\u00a0p",
      numeric: true,
      value: ({ adjustedP }) => adjustedP,
      cell: ({ adjustedP: p }) => (p === null ? "–" : p < 0.001 ? "<0.001" : p.toFixed(3)),
    },
    { heading: "Outcome", value: ({ outcome }) => outcome, cell: (row) => <Verdict judged={row} /> },
  ];
}

function Verdict({ judged }: { judged: Judged }) {
  const { outcome, trialsNeeded, fragile } = judged;
  const [word, gloss] = OUTCOMES[outcome];
  const needed =
    trialsNeeded === null ? undefined : `about ${counted(trialsNeeded, "trial")} would show a difference of this size`;
  return (
    <Named remark={fragile ? "missing answers could undo it" : (gloss ?? needed)}>
      <Badge tone={fragile ? "bad" : isSignificant(judged) ? "good" : "plain"}>{word}</Badge>
    </Named>
  );
}
