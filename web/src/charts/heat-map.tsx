import type { ComponentChildren } from "preact";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import type { HeatMapChart } from "../../../src/kernel/page/charts.ts";
import { drawHeatMap, heatMapMetrics } from "../../../src/report/charts/heat-map.ts";
import { metricOptions, Select } from "../components/controls.tsx";
import { keyFor, useQuery } from "../route.ts";
import { useStudy } from "../study.ts";
import { Chart } from "./chart.tsx";

interface HeatMapProps {
  readonly chart: HeatMapChart;
  readonly conditions: readonly ConditionResult[];
  readonly controls: ComponentChildren;
}

export function HeatMap({ chart, conditions, controls }: HeatMapProps) {
  const setting = { results: useStudy().results, conditions };
  const [chosen, choose] = useQuery(keyFor("heat-map", chart.metric));
  const drawing = drawHeatMap(chart, setting, chosen);
  const menu = (
    <Select label="Metric" value={drawing.metric} options={metricOptions(heatMapMetrics(setting))} onChange={choose} />
  );
  return <Chart drawing={drawing} controls={[menu, controls]} />;
}
