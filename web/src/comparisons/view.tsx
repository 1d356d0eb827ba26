import type { ConditionResult, Effect, Results } from "../../../src/analysis/types.ts";
import { unique } from "../../../src/kernel/collections.ts";
import { paths } from "../../../src/report/resources.ts";
import { Check, Menu, metricOptions, useFactorFilter } from "../components/controls.tsx";
import { Notice, Waiting } from "../components/layout.tsx";
import type { TabProps } from "../pages/tables.tsx";
import { useResource } from "../resource.ts";
import { setQuery } from "../route.ts";
import { isMeasured, measuredMetrics, useStudy } from "../study.ts";
import { Effects, PlannedContrasts } from "./effects.tsx";
import { isSignificantOnly, significantQuery } from "./family.tsx";
import { FragilePairs } from "./fragile.tsx";
import { ConditionPairs, PlayerPairs } from "./pairs.tsx";

export function hasComparisons({ comparisons, contrasts, conditions }: Results): boolean {
  return comparisons.length + contrasts.length > 0 || conditions.some(({ seats }) => unique(seats).length > 1);
}

export function Comparisons(props: TabProps) {
  return props.query.fragile ? <FragilePairs world={props.query.world} /> : <OfMetric {...props} />;
}

function OfMetric({ conditions, query }: TabProps) {
  const { results } = useStudy();
  const [chosen, filters] = useFactorFilter(conditions);
  const { value: all, error } = useResource<Effect[]>(paths.effects(results.study.name));
  if (!all) return <Waiting error={error} />;
  const effects = all.filter(({ world }) => world === conditions[0]?.world);
  const compared = new Set([...effects, ...results.comparisons].map(({ metric }) => metric));
  const metrics = measuredMetrics(results, conditions).filter(
    ({ name }) => compared.has(name) || hasPlayerPairs(conditions, name),
  );
  const metric = metrics.find(({ name }) => name === query.metric) ?? metrics[0];
  if (!metric) return <Notice>Nothing in this world is compared.</Notice>;

  const sides = [
    ...(compared.has(metric.name) ? ["conditions"] : []),
    ...(hasPlayerPairs(conditions, metric.name) ? ["players"] : []),
  ];
  const between = sides.find((side) => side === query.between);
  const isListed = (side: string) => (between ? between === side : sides.includes(side));
  return (
    <>
      {query.metric && query.metric !== metric.name && (
        <Notice>
          This page has no comparisons of “{query.metric}”, and shows those of {metric.label}.
        </Notice>
      )}
      {!between && <PlannedContrasts />}
      <div class="controls toolbar">
        <Menu label="Metric" name="metric" options={metricOptions(metrics)} />
        <Menu
          label="Show"
          name="between"
          none="Everything"
          options={sides.map((side) => [side, `Only pairs of ${side}`])}
        />
        {filters}
        <Check
          label="Significant only"
          checked={isSignificantOnly(query)}
          onChange={(on) => setQuery(significantQuery(on))}
        />
      </div>
      <p class="note toolbar">
        {metric.description}
        {results.comparisons.some((one) => one.metric === metric.name && one.differentScales) &&
          " Each game has its own scale for it, so games are not compared."}
      </p>
      {!between && <Effects effects={effects.filter((each) => each.metric === metric.name)} metric={metric} />}
      {isListed("conditions") && <ConditionPairs {...{ conditions, chosen, metric }} />}
      {isListed("players") && <PlayerPairs {...{ conditions, chosen, metric }} />}
    </>
  );
}

function hasPlayerPairs(conditions: readonly ConditionResult[], metric: string): boolean {
  return conditions.some((one) => unique(one.seats).filter((player) => isMeasured(one, metric, player)).length > 1);
}
