import { contrastsNote, questionText, topicOf } from "../../../src/analysis/effects/names.ts";
import type { Effect } from "../../../src/analysis/types.ts";
import { judgementColumns } from "../components/judgement.tsx";
import { Named, Section } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { type NamedMetric, useStudy } from "../study.ts";
import { Family } from "./family.tsx";

export function PlannedContrasts() {
  const { contrasts, worlds } = useStudy().results;
  if (contrasts.length === 0) return null;
  const metricOf = ({ world, metric }: Effect) => worlds[world]?.metrics[metric];
  const columns: Column<Effect>[] = [
    {
      heading: "Contrast",
      value: ({ label, steps }) => label ?? topicOf(steps),
      cell: (contrast) => <Named remark={questionText(contrast)}>{contrast.label ?? topicOf(contrast.steps)}</Named>,
    },
    { heading: "Metric", value: (contrast) => metricOf(contrast)?.label ?? contrast.metric },
    ...judgementColumns<Effect>((contrast) => metricOf(contrast)?.type ?? "mean"),
  ];
  return (
    <Section title="Planned contrasts" note={contrastsNote(contrasts.length)}>
      <Table label="Planned contrasts" columns={columns} rows={contrasts} />
    </Section>
  );
}

export function Effects({ effects, metric }: { effects: readonly Effect[]; metric: NamedMetric }) {
  if (effects.length === 0) return null;
  const columns: Column<Effect>[] = [
    { heading: "Factor", value: ({ steps }) => topicOf(steps) },
    { heading: "Effect", value: questionText },
    ...judgementColumns<Effect>(() => metric.type),
  ];
  const interactions = effects.some(({ steps }) => steps.length > 1)
    ? " (A vs B) × (C vs D) is how much larger A minus B is for C than for D."
    : "";
  return (
    <Family
      label="Effects"
      counts={["effect"]}
      note={`Each is the mean over the other factors of the whole study, paired by trial, with Holm's correction over all of this metric's effects. The other tables are corrected for their own rows, so a difference can be significant in one and not in another.${interactions}`}
      columns={columns}
      rows={effects}
      first={12}
    />
  );
}
