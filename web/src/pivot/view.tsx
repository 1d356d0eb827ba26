import { useMemo } from "preact/hooks";
import { headlineMetrics } from "../../../src/analysis/metric-choice.ts";
import { pivotCharts } from "../../../src/analysis/pivot/charts.ts";
import { pivotOf } from "../../../src/analysis/pivot/pivot.ts";
import { pivotTitle } from "../../../src/analysis/pivot/table.ts";
import type { Pivot, PivotData } from "../../../src/analysis/pivot/types.ts";
import { InputError } from "../../../src/kernel/errors.ts";
import type { PivotSpec } from "../../../src/kernel/pivot-spec.ts";
import { paths } from "../../../src/report/resources.ts";
import { Charts } from "../charts/charts.tsx";
import { Check, Menu, metricOptions, useFirst } from "../components/controls.tsx";
import { Notice, Section, Waiting } from "../components/layout.tsx";
import type { TabProps } from "../pages/tables.tsx";
import { useResource } from "../resource.ts";
import { changed, setQuery, studyLink } from "../route.ts";
import { isMeasured, metricOf, type NamedMetric, useStudy } from "../study.ts";
import { ConditionPicker, Filters, picked, ReferenceMenu, SideMenus } from "./controls.tsx";
import { choicesIn, sidesQuery, stateIn } from "./state.ts";
import { PivotTable } from "./table.tsx";

export function PivotView({ conditions, query }: TabProps) {
  const { results } = useStudy();
  const world = conditions[0]?.world ?? "";
  const defined = results.worlds[world]?.metrics ?? {};
  const metrics = Object.keys(defined)
    .filter((name) =>
      conditions.some((one) => isMeasured(one, name) || one.splits.some(({ metric }) => metric === name)),
    )
    .map((name) => metricOf(results, world, name));
  const named = (wanted?: string) => metrics.find(({ name }) => name === wanted);
  const metric = named(query.metric) ?? headlineMetrics(defined).map(named).find(Boolean) ?? metrics[0];
  if (!metric) return <Notice>No trial has finished yet.</Notice>;
  return (
    <>
      <div class="controls toolbar pivot-metric">
        <Menu label="Metric" name="metric" value={metric.name} options={metricOptions(metrics)} />
      </div>
      <Loaded {...{ conditions, query, metric }} />
    </>
  );
}

type Props = TabProps & { readonly metric: NamedMetric };

function Loaded(props: Props) {
  const { value, error } = useResource<PivotData>(paths.sums(useStudy().results.study.name, props.metric.name));
  return value ? <Explorer {...props} data={value} /> : <Waiting error={error} />;
}

function Explorer({ conditions, query, metric, data: whole }: Props & { data: PivotData }) {
  const { study } = useStudy().results;
  const among = (some: TabProps["conditions"]) => {
    const labels = new Set(some.map(({ label }) => label));
    return { ...whole, conditions: whole.conditions.filter(({ label }) => labels.has(label)) };
  };
  const choices = useMemo(() => choicesIn(among(conditions), metric.name), [whole]);
  const state = stateIn(query, whole, choices);
  const pivot = attempt(among(picked(conditions, query)), { ...state, metrics: [metric.name] });
  const byRound = [...state.rows, ...state.cols].includes("round");
  return (
    <>
      <div class="pivot-controls">
        <SideMenus side="rows" {...{ state, choices }} />
        <SideMenus side="cols" {...{ state, choices }} />
        <div class="controls">
          <a href={changed(sidesQuery({ rows: state.cols, cols: state.rows }))}>Swap rows and columns</a>
          {choices.some(({ of }) => of === "rounds") && (
            <a href={changed(sidesQuery({ rows: ["label"], cols: ["round"] }))}>Overlay the conditions' curves</a>
          )}
          <a href={studyLink(study.name, "pivot", { world: query.world, metric: query.metric })}>Start again</a>
        </div>
        <Filters {...{ state, choices }} />
        {conditions.length > 1 && <ConditionPicker all={conditions} query={query} />}
      </div>
      {typeof pivot === "string" ? (
        <Notice>{pivot}</Notice>
      ) : (
        <Section
          title={pivotTitle(pivot)}
          note={pivot.notes.join(" ")}
          controls={
            <>
              {byRound && metric.type === "mean" && (
                <Check
                  label="Cumulative"
                  checked={Boolean(state.cumulative)}
                  onChange={(on) => setQuery({ cumulative: on ? 1 : undefined })}
                />
              )}
              <ReferenceMenu pivot={pivot} />
            </>
          }
        >
          <Panels {...{ pivot, conditions }} />
          <PivotTable {...{ pivot, conditions }} />
        </Section>
      )}
    </>
  );
}

function Panels({ pivot, conditions }: { pivot: Pivot; conditions: TabProps["conditions"] }) {
  const all = pivotCharts(pivot);
  const [charts, more] = useFirst(all, 6, "charts", 20);
  return (
    <>
      <Charts charts={charts.map((chart) => ({ ...chart, wide: all.length === 1 }))} conditions={conditions} />
      {more}
    </>
  );
}

/** The pivot, or why there is none. */
function attempt(data: PivotData, spec: PivotSpec): Pivot | string {
  try {
    return pivotOf(data, spec);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
