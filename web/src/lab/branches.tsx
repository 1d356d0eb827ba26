import type { ConditionResult } from "../../../src/analysis/types.ts";
import type { LabReport } from "../../../src/labs/lab-report.ts";
import { Menu, plainOptions } from "../components/controls.tsx";
import { Notice, Section, Waiting } from "../components/layout.tsx";
import { numberIn, type Route, trialLink } from "../route.ts";
import { useStudy } from "../study.ts";
import { ForkNote } from "../transcript/fork-note.tsx";
import { useGame } from "../transcript/game.ts";
import { RoundBody } from "../transcript/round-body.tsx";
import { RoundPicker } from "../transcript/round-picker.tsx";

type BranchesProps = NonNullable<LabReport["branches"]> & { readonly query: Route["query"] };

/** A fork's branches, a round at a time. A fork with no change has only one. */
export function Branches({ unchanged, changed, round: first, query }: BranchesProps) {
  const { results, transcripts } = useStudy();
  const find = (name: string) => results.conditions.find(({ id, label }) => id === name || label === name);
  const [left, right] = [find(unchanged), find(changed)];
  if (!left || !right) return null;
  const replicates = transcripts[right.id] ?? [];
  const place = { trial: numberIn(query.replicate) ?? replicates[0] ?? 1, round: numberIn(query.round) ?? first };
  const isChanged = left !== right;
  return (
    <Section
      title={isChanged ? "The two branches, side by side" : "The replays"}
      note={`${isChanged ? "They are one game" : "Each is the recorded game"} until round ${first}.`}
      controls={<Menu label="Replicate" name="replicate" options={plainOptions(replicates)} />}
    >
      <RoundPicker first={first} last={Math.max(left.rounds, right.rounds, first)} round={place.round} />
      <div class="branches">
        <Branch title="Unchanged" condition={left} {...place} />
        {isChanged && <Branch title="Changed" condition={right} {...place} />}
      </div>
    </Section>
  );
}

interface BranchProps {
  readonly title: string;
  readonly condition: ConditionResult;
  readonly trial: number;
  readonly round: number;
}

function Branch({ title, condition, trial, round }: BranchProps) {
  const { value: game, error } = useGame(condition, trial);
  return (
    <article class="round" aria-label={title}>
      <header>
        <h3>
          {title}, round {round}
        </h3>
        <a href={trialLink({ condition: condition.id, trial }, { round })}>Whole transcript →</a>
      </header>
      <ForkNote condition={condition} />
      {game === null ? (
        <Notice>This replicate has not been played.</Notice>
      ) : game ? (
        <RoundBody game={game} round={round} />
      ) : (
        <Waiting error={error} />
      )}
    </article>
  );
}
