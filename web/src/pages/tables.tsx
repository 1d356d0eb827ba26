import { headlineMetrics } from "../../../src/analysis/metric-choice.ts";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import { capitalised } from "../../../src/kernel/format.ts";
import { Charts } from "../charts/charts.tsx";
import { conditionColumn, countColumns, metricColumn, playerColumn } from "../components/cells.tsx";
import { Menu, metricOptions, useFactorFilter } from "../components/controls.tsx";
import { Section, Terms } from "../components/layout.tsx";
import { Table } from "../components/table.tsx";
import type { Route } from "../route.ts";
import { isMeasured, measuredMetrics, useStudy } from "../study.ts";

export interface TabProps {
  /** All of one world. */
  readonly conditions: readonly ConditionResult[];
  readonly query: Route["query"];
}

export function Tables({ conditions: all, query }: TabProps) {
  const { results } = useStudy();
  const [conditions, filters] = useFactorFilter(all);
  const measured = measuredMetrics(results, all);
  const headline = headlineMetrics(results.worlds[all[0]?.world ?? ""]?.metrics ?? {});
  const chosen = measured.find(({ name }) => name === query.metric);
  const metrics = chosen ? [chosen] : measured.filter(({ name }) => headline.includes(name));
  const players = conditions.flatMap((condition) =>
    Object.keys(condition.players)
      .filter(
        (player) =>
          condition.answers.byPlayer[player]?.missing ||
          metrics.some(({ name }) => isMeasured(condition, name, player)),
      )
      .map((player) => ({ condition, player })),
  );
  const byPlayer = metrics.filter(({ name }) => players.some((row) => isMeasured(row.condition, name, row.player)));

  return (
    <>
      <div class="controls toolbar">
        <Menu label="Metric" name="metric" none="Headline metrics" options={metricOptions(measured)} />
        {filters}
      </div>
      {chosen && <Charts charts={[{ type: "intervals", metrics: [chosen.name] }]} conditions={conditions} />}
      <Section title="By condition" note="Under each figure are its 95% interval and its number of trials.">
        <Table
          label="By condition"
          columns={[conditionColumn(all), ...metrics.map(metricColumn), ...countColumns]}
          rows={conditions.map((condition) => ({ condition }))}
        />
      </Section>
      {players.length > 0 && (
        <Section title="By player">
          <Table
            label="By player"
            columns={[conditionColumn(all), playerColumn, ...byPlayer.map(metricColumn), ...countColumns]}
            rows={players}
          />
        </Section>
      )}
      <Section title="Definitions">
        <Terms terms={metrics.map(({ label, description }) => [capitalised(label), description])} />
      </Section>
    </>
  );
}
