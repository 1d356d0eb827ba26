import type { ComponentChildren } from "preact";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import type { HeatMapChart } from "../../../src/kernel/page/charts.ts";
import { drawHeatMap, heatMapMetrics } from "../../../src/report/charts/heat-map.ts";
import { Menu, metricOptions } from "../components/controls.tsx";
import { keyFor, useRoute } from "../route.ts";
import { useStudy } from "../study.ts";
import { Chart } from "./chart.tsx";

interface HeatMapProps {
  readonly chart: HeatMapChart;
  readonly conditions: readonly ConditionResult[];
  readonly controls: ComponentChildren;
}

export function HeatMap({ chart, conditions, controls }: HeatMapProps) {
  const setting = { results: useStudy().results, conditions };
  const name = keyFor("heat-map", chart.metric);
  const drawing = drawHeatMap(chart, setting, useRoute().query[name]);
  const menu = (
    <Menu label="Metric" name={name} value={drawing.metric} options={metricOptions(heatMapMetrics(setting))} />
  );
  return <Chart drawing={drawing} controls={[menu, controls]} />;
}
