/** Draws the charts that a world describes. */

import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { ConditionResult, Curve } from "../../../src/analysis/types.ts";
import { unique } from "../../../src/kernel/collections.ts";
import type { ChartMenu, Chart as Described } from "../../../src/kernel/page/charts.ts";
import { conditionsOf, drawFigures, type Setting } from "../../../src/report/charts/draw.ts";
import { type ConditionData, paths } from "../../../src/report/resources.ts";
import { Menu, plainOptions } from "../components/controls.tsx";
import { Waiting } from "../components/layout.tsx";
import { useResources } from "../resource.ts";
import { keyFor, useRoute } from "../route.ts";
import { useStudy } from "../study.ts";
import { Chart } from "./chart.tsx";
import { HeatMap } from "./heat-map.tsx";
import { Network } from "./network.tsx";

interface ChartsProps {
  readonly charts: readonly Described[];
  /** Those that the world was given. */
  readonly conditions: readonly ConditionResult[];
  /** Set for the charts of one condition. */
  readonly detail?: boolean;
}

interface Shown {
  readonly chart: Exclude<Described, ChartMenu>;
  readonly conditions: readonly ConditionResult[];
  /** The menus whose first chart it is. */
  readonly controls: readonly ComponentChildren[];
}

export function Charts({ charts, conditions, detail }: ChartsProps) {
  const shown = useMenus(charts, conditions);
  const { curves, error } = useCurves(shown.flatMap((one) => (needsCurves(one) ? one.conditions : [])));
  if (detail && curves.size === 0 && shown.some(needsCurves)) return <Waiting error={error} />;
  return (
    <div class="charts">
      {shown.map(({ chart, ...more }, index) => {
        if (chart.type === "network") return <Network key={index} chart={chart} {...more} />;
        if (chart.type === "heat-map") return <HeatMap key={index} chart={chart} {...more} />;
        return <Figures key={index} {...{ chart, curves, detail, ...more }} />;
      })}
    </div>
  );
}

interface FiguresProps extends Omit<Setting, "results">, Pick<Shown, "controls"> {
  readonly chart: Parameters<typeof drawFigures>[0];
}

/** It is drawn again only when what it shows changes, and not for every change of the address. */
function Figures({ chart, controls, ...setting }: FiguresProps) {
  const { results } = useStudy();
  const drawing = useMemo(
    () => drawFigures(chart, { results, ...setting }),
    [chart, results, ...setting.conditions.flatMap(({ id }) => [id, setting.curves.get(id)])],
  );
  return drawing && <Chart {...{ drawing, controls }} />;
}

function needsCurves({ chart }: Shown): boolean {
  return chart.type === "lines" && !chart.steps;
}

/** The charts of each menu's chosen option. */
function useMenus(charts: readonly Described[], all: readonly ConditionResult[]): Shown[] {
  const { query } = useRoute();
  const open = (chart: Described): Shown[] => {
    if (chart.type !== "menu") return [{ chart, conditions: conditionsOf(chart, all), controls: [] }];
    const key = keyFor("menu", chart.label);
    const option = chart.options.find(({ label }) => label === query[key]) ?? chart.options[0];
    const menu = (
      <Menu label={chart.label} name={key} options={plainOptions(chart.options.map(({ label }) => label))} />
    );
    return (option?.charts ?? [])
      .flatMap(open)
      .map((one, index) => (index === 0 ? { ...one, controls: [...one.controls, menu] } : one));
  };
  return charts.flatMap(open);
}

/** By condition. Those already loaded are kept, so that a chart and its menu stay put while another line loads. */
function useCurves(conditions: readonly ConditionResult[]) {
  const ids = unique(conditions.map(({ id }) => id));
  const { value = [], error } = useResources<ConditionData>(ids.map(paths.condition));
  const curves = useRef(new Map<string, readonly Curve[]>()).current;
  for (const [index, id] of ids.entries()) if (value?.[index]) curves.set(id, value[index].curves);
  return { curves, error };
}
