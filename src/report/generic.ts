/** The page of any world, from its metrics and events alone. It stands in for whatever a world does not describe. */

import { headlineMetrics } from "../analysis/metric-choice.ts";
import type { ConditionResult, WorldHeading } from "../analysis/types.ts";
import type { Chart } from "../kernel/page/charts.ts";
import type { Row, Transcript } from "../kernel/page/transcript.ts";
import type { Recorded } from "../kernel/world.ts";

export function overview({ metrics }: Pick<WorldHeading, "metrics">): Chart[] {
  return headlineMetrics(metrics).map((metric) => ({ type: "intervals", metrics: [metric] }));
}

export function detail(
  { metrics }: Pick<WorldHeading, "metrics">,
  { curveMetrics, players }: ConditionResult,
): Chart[] {
  const names = Object.keys(players);
  const byPlayer = (metric: string): Chart => ({
    type: "intervals",
    metrics: [metric],
    rows: names.filter((player) => typeof players[player]?.[metric]?.mean === "number").map((player) => ({ player })),
  });
  return [
    ...curveMetrics
      .filter((metric) => Object.hasOwn(metrics, metric))
      .map((metric): Chart => ({ type: "lines", metrics: [metric] })),
    ...(names.length > 1 ? headlineMetrics(metrics).map(byPlayer) : []),
  ];
}

export function transcript(events: readonly Recorded[]): Transcript {
  return {
    seatView: "The page cannot tell what this world lets a seat see, so only the seat's own events are shown.",
    roundsAtOnce: 5,
    sections: [{ layout: "speech", rows: events.map(eventRow) }],
  };
}

/** An event as a row of a `speech` section: its type and its seat, beside its other fields. */
function eventRow({ type, round, seat, ...fields }: Recorded): Row {
  return typeof seat === "number"
    ? { round, seats: [seat], cells: [[{ line: { muted: type } }, { seat }], { fields }] }
    : { round, cells: [{ muted: type }, { fields: { seat, ...fields } }] };
}
