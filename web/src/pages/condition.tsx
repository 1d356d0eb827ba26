import type { ConditionResult, Split } from "../../../src/analysis/types.ts";
import { capitalised } from "../../../src/kernel/format.ts";
import { paramsInForce } from "../../../src/report/charts/figures.ts";
import { Cast } from "../components/cast.tsx";
import { figureColumn, playerColumn } from "../components/cells.tsx";
import { Evidence } from "../components/evidence.tsx";
import { Warnings } from "../components/finding-list.tsx";
import { Section, Terms } from "../components/layout.tsx";
import { Sentence } from "../components/sentence.tsx";
import { type Column, Table } from "../components/table.tsx";
import { figureLink, studyLink } from "../route.ts";
import {
  measuredMetrics,
  metricOf,
  type NamedMetric,
  NO_ESTIMATE,
  nameWithModel,
  tagsText,
  useStudy,
} from "../study.ts";
import { plainText } from "../transcript/text.tsx";
import { ConditionCharts } from "./findings.tsx";
import { Published } from "./published.tsx";

export function ConditionPage({ condition }: { condition: ConditionResult }) {
  const { results } = useStudy();
  const causes = Object.entries(condition.answers.byCause).map(([cause, number]) => `${number} ${cause}`);
  return (
    <>
      <header class="heading minor">
        <a href={studyLink(results.study.name)}>← {results.study.title}</a>
        <h1>{condition.label}</h1>
        <Cast conditions={[condition]} />
        <p class="note">
          <Evidence conditions={[condition]} /> {causes.length > 0 && `Causes: ${causes.join(", ")}. `}
          <a href={figureLink(condition, {})}>Read the transcripts</a>
        </p>
      </header>
      {condition.verdicts.length > 0 && (
        <ol class="findings" aria-label="Verdicts">
          {condition.verdicts.map(({ text, parts, player }) => (
            <li key={text}>
              <Sentence {...{ text, parts }} />{" "}
              {player !== undefined && <span class="model">{nameWithModel(condition, player)}</span>}
            </li>
          ))}
        </ol>
      )}
      <Warnings warnings={results.warnings.filter(({ conditions }) => conditions.includes(condition.label))} />
      <ConditionCharts condition={condition} />
      <AllFigures condition={condition} />
      {condition.splits.length > 0 && <Splits condition={condition} />}
      <Published conditions={[condition]} />
      <Parameters condition={condition} />
    </>
  );
}

/** A fork's branch has those in force after the fork, each beside what it was before. */
function Parameters({ condition }: { condition: ConditionResult }) {
  const { seats, params, branch } = condition;
  const now = paramsInForce(condition);
  const seated = seats.map((player, seat) => branch?.seats?.[seat] ?? player);
  const term = (name: string, value: string, before: string) =>
    [
      name,
      value === before ? value : [<b key={name}>{value}</b>, ` from round ${branch?.round}, and ${before} before`],
    ] as const;
  const terms = Object.keys({ ...params, ...now }).map((name) =>
    term(name, plainText(now[name]), plainText(params[name])),
  );
  return (
    <Section title="Parameters">
      <Terms terms={[term("seats", seated.join(", "), seats.join(", ")), ...terms]} />
    </Section>
  );
}

function AllFigures({ condition }: { condition: ConditionResult }) {
  const { results } = useStudy();
  const column = (heading: string, figures: ConditionResult["metrics"], player?: string) =>
    figureColumn<NamedMetric>(heading, ({ name, type }) => ({
      estimate: figures[name] ?? NO_ESTIMATE,
      type,
      href: figureLink(condition, { metric: name, player }),
    }));
  const players = Object.entries(condition.players).filter(([, figures]) =>
    Object.values(figures).some(({ mean }) => mean !== null),
  );
  const columns: Column<NamedMetric>[] = [
    {
      heading: "Metric",
      value: ({ label }) => label,
      cell: ({ label, description }) => (
        <div class="named wide">
          {capitalised(label)}
          <small>{description}</small>
        </div>
      ),
    },
    column("All seats", condition.metrics),
    ...(players.length > 1 ? players : []).map(([name, figures]) =>
      column(nameWithModel(condition, name), figures, name),
    ),
    ...Object.entries(condition.groups).map(([tag, figures]) => column(`Tagged ${tag}`, figures)),
  ];
  return (
    <Section title="All figures">
      <Table label="All figures" columns={columns} rows={measuredMetrics(results, [condition])} first={60} />
    </Section>
  );
}

function Splits({ condition }: { condition: ConditionResult }) {
  const { results } = useStudy();
  const about = ({ metric }: Split) => metricOf(results, condition.world, metric);
  const columns: Column<Split & { condition: ConditionResult }>[] = [
    { heading: "Metric", value: (split) => capitalised(about(split).label) },
    playerColumn,
    { heading: "Split", value: ({ tags }) => tagsText(condition, tags) },
    figureColumn("Figure", (split) => ({
      estimate: split,
      type: about(split).type,
      href: figureLink(condition, { metric: split.metric, player: split.player }),
    })),
  ];
  return (
    <Section title="Splits">
      <Table
        label="Splits"
        columns={columns}
        rows={condition.splits.map((one) => ({ ...one, condition }))}
        first={10}
      />
    </Section>
  );
}
