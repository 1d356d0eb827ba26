import type { ComponentChildren } from "preact";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import type { NetworkChart } from "../../../src/kernel/page/charts.ts";
import { drawNetwork } from "../../../src/report/charts/network.ts";
import { Menu, plainOptions } from "../components/controls.tsx";
import { numberIn, useQuery } from "../route.ts";
import { useStudy } from "../study.ts";
import { useGame } from "../transcript/game.ts";
import { Slider } from "../transcript/round-picker.tsx";
import { Chart } from "./chart.tsx";

interface NetworkProps {
  readonly chart: NetworkChart;
  readonly controls: ComponentChildren;
}

/** One trial's seats in a ring, a round at a time. */
export function Network({
  conditions: [condition],
  ...props
}: NetworkProps & { conditions: readonly ConditionResult[] }) {
  const { transcripts } = useStudy();
  const trials = (condition && transcripts[condition.id]) ?? [];
  return condition && trials.length > 0 ? <Ring {...props} {...{ condition, trials }} /> : null;
}

function Ring({
  chart,
  controls,
  condition,
  trials,
}: NetworkProps & { condition: ConditionResult; trials: readonly number[] }) {
  const [askedTrial] = useQuery("network.trial");
  const [askedRound, setRound] = useQuery("network.round");
  const trial = trials.find((number) => number === numberIn(askedTrial)) ?? trials[0] ?? 1;
  const game = useGame(condition, trial).value;
  const last = game?.lastRound ?? condition.rounds;
  const round = Math.max(1, Math.min(last, numberIn(askedRound) ?? 1));
  const menu = <Menu label="Trial" name="network.trial" options={plainOptions(trials)} />;
  return (
    <Chart drawing={drawNetwork(chart, { condition, trial, round }, game)} controls={[controls, menu]}>
      <Slider last={last} round={round} onChange={setRound} />
    </Chart>
  );
}
