import type { ConditionResult } from "../../../src/analysis/types.ts";
import { unique } from "../../../src/kernel/collections.ts";
import { capitalised, figureText, valueText } from "../../../src/kernel/format.ts";
import { seatName } from "../../../src/kernel/wording.ts";
import { type ConditionData, paths } from "../../../src/report/resources.ts";
import { Notice, Waiting } from "../components/layout.tsx";
import { useResource } from "../resource.ts";
import { conditionLink, type Route, studyLink, trialLink } from "../route.ts";
import { isLive } from "../source.ts";
import { estimateOf, isMeasured, lineUp, metricOf, nameWithModel, useStudy } from "../study.ts";
import { ForkNote } from "../transcript/fork-note.tsx";
import { useGame } from "../transcript/game.ts";
import { Transcript, viewerIn } from "../transcript/transcript.tsx";

interface TrialProps {
  readonly condition: ConditionResult;
  readonly trial: number;
  readonly query: Route["query"];
}

export function TrialPage({ condition, trial, query }: TrialProps) {
  const { study } = useStudy().results;
  const { value: game, error } = useGame(condition, trial);
  const leftOut = !isLive && condition.trials.finished.includes(trial);
  const name = `${condition.branch ? "replicate" : "trial"} ${trial}`;
  // A condition's label, its line-up and a player's figure would all tell a seat's view who plays the others.
  const viewer = viewerIn(query);
  return (
    <>
      <header class="heading minor">
        <a href={studyLink(study.name)}>← {study.title}</a>
        <h1>
          {viewer === undefined ? `${condition.label}, ${name}` : `${capitalised(name)}, as ${seatName(viewer)} saw it`}
        </h1>
        <p class="note">
          {viewer === undefined && `${lineUp(condition)}. `}
          <a href={conditionLink(condition)}>Figures</a> ·{" "}
          <a href={studyLink(study.name, "transcripts", { world: condition.world, condition: condition.id })}>Search</a>
        </p>
        {viewer === undefined && <ForkNote condition={condition} />}
      </header>
      <TrialPicker {...{ condition, trial, query }} />
      {game === undefined && <Waiting error={error} />}
      {game === null && (
        <Notice>
          {leftOut
            ? "This trial is not in the file's sample of transcripts. “cheaptalk view” shows every trial of the run."
            : "This trial has not been played."}
        </Notice>
      )}
      {game && <Transcript game={game} query={query} />}
    </>
  );
}

/** The condition's trials. Reached from a figure, each shows its own value of that figure. */
function TrialPicker({ condition, trial, query }: TrialProps) {
  const { results, transcripts } = useStudy();
  const finished = useResource<ConditionData>(paths.condition(condition.id)).value?.trials ?? [];
  const held = transcripts[condition.id] ?? [];
  const { player, metric: name = "" } = query;
  const metric =
    viewerIn(query) === undefined && isMeasured(condition, name, player)
      ? metricOf(results, condition.world, name)
      : undefined;
  const noteOn = (number: number) => {
    const figures = finished.find((each) => each.trial === number)?.figures;
    if (!condition.trials.finished.includes(number)) return "unfinished";
    const value = figures?.find((each) => each.metric === name && each.player === player)?.value;
    return metric && (value === undefined ? "–" : valueText(value, metric.type));
  };
  return (
    <>
      {metric && (
        <p class="toolbar">
          <b>{capitalised(metric.label)}</b>
          {player !== undefined && ` of ${nameWithModel(condition, player)}`}, all rounds:{" "}
          {figureText(estimateOf(condition, name, player), metric.type)}.{" "}
          <span class="muted">{metric.description}</span>
        </p>
      )}
      <nav class="picker" aria-label="Trials">
        <span>Trial</span>
        {unique([...held, ...condition.trials.finished])
          .sort((a, b) => a - b)
          .map((number) => (
            <a
              key={number}
              class={held.includes(number) ? undefined : "absent"}
              title={held.includes(number) ? undefined : "Not in this file's sample"}
              href={trialLink(
                { condition: condition.id, trial: number },
                { ...query, call: undefined, passage: undefined },
              )}
              aria-current={number === trial}
            >
              {number}
              <small>{noteOn(number)}</small>
            </a>
          ))}
      </nav>
    </>
  );
}
