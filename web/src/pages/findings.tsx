import type { ConditionResult } from "../../../src/analysis/types.ts";
import { groupBy } from "../../../src/kernel/collections.ts";
import { capitalised } from "../../../src/kernel/format.ts";
import { concernsLab } from "../../../src/labs/lab-report.ts";
import { Charts } from "../charts/charts.tsx";
import { PlannedContrasts } from "../comparisons/effects.tsx";
import { conditionOptions, Menu } from "../components/controls.tsx";
import { FindingList, Warnings } from "../components/finding-list.tsx";
import { Notice, Section } from "../components/layout.tsx";
import { conditionLink, type Route, studyLink } from "../route.ts";
import { lineUp, useStudy } from "../study.ts";
import { Lab } from "./lab.tsx";
import { Published } from "./published.tsx";

/** A study's first screen: the answers to its own questions, what else it found, what to beware of, and then the charts that show it. */
export function Findings({ query }: { query: Route["query"] }) {
  const { results, lab } = useStudy();
  const played = results.conditions.filter(({ trials }) => trials.done > 0);
  const byWorld = groupBy(lab?.charts ? [] : played, ({ world }) => world);
  return (
    <>
      {!lab && <PlannedContrasts />}
      {lab ? <Lab report={lab} query={query} /> : <FindingList findings={results.findings} />}
      <Warnings warnings={lab ? results.warnings.filter(concernsLab) : results.warnings} />
      {played.length === 0 && (
        <Notice>
          No trial has finished yet. <a href={studyLink(results.study.name, "transcripts")}>See those in play.</a>
        </Notice>
      )}
      {[...byWorld].map(([world, conditions]) => (
        <WorldCharts key={world} conditions={conditions} named={byWorld.size > 1} chosen={query.condition} />
      ))}
      <Published conditions={results.conditions} />
    </>
  );
}

interface WorldChartsProps {
  readonly conditions: readonly ConditionResult[];
  /** Set where the study has several worlds. */
  readonly named: boolean;
  readonly chosen?: string;
}

function WorldCharts({ conditions, named, chosen }: WorldChartsProps) {
  const [first] = conditions;
  const charts = useStudy().charts[first?.world ?? ""];
  if (!first || !charts) return null;
  const condition =
    conditions.find(({ id }) => id === chosen) ?? conditions.find(({ label }) => label === charts.featured) ?? first;
  const titled = (title: string) => capitalised(named ? `${first.world}: ${title}` : title);
  return (
    <>
      <Section title={titled("at a glance")} note="Each figure and point leads to the games behind it.">
        <Charts charts={charts.overview} conditions={conditions} />
      </Section>
      <Section
        title={titled("a closer look")}
        note={
          <>
            {lineUp(condition)}. <a href={conditionLink(condition)}>All figures of this condition</a>
          </>
        }
        controls={
          <Menu label="Condition" name="condition" value={condition.id} options={conditionOptions(conditions)} />
        }
      >
        <ConditionCharts condition={condition} />
      </Section>
    </>
  );
}

export function ConditionCharts({ condition }: { condition: ConditionResult }) {
  const charts = useStudy().charts[condition.world]?.details[condition.id] ?? [];
  return (
    <div class="detail">
      <Charts key={condition.id} charts={charts} conditions={[condition]} detail />
    </div>
  );
}
