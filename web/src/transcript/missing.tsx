import { missingAmong, totalAnswers } from "../../../src/analysis/answers.ts";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import { groupBy, unique } from "../../../src/kernel/collections.ts";
import { capitalised, count } from "../../../src/kernel/format.ts";
import type { MissingCause } from "../../../src/kernel/question.ts";
import { seatName } from "../../../src/kernel/wording.ts";
import { conditionOptions, Menu, type Option } from "../components/controls.tsx";
import { Notice, Section } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { type Query, type Route, studyLink, trialLink } from "../route.ts";
import { isLive } from "../source.ts";
import { nameWithModel, useStudy } from "../study.ts";
import { questionId } from "./calls.tsx";
import type { MissingAnswer } from "./game.ts";
import { isFinished, type TrialOf, useScan, useTrials } from "./scan.ts";

type Listed = MissingAnswer & TrialOf;

export const CAUSES: Readonly<Record<MissingCause, string>> = {
  unreadable: "the reply could not be read",
  "cut-off": "the reply was cut off",
  refused: "the model refused",
  filtered: "the provider's filter blocked it",
  "prompt-too-long": "the prompt was too long",
};

/** Opens every try of the question, in the trial that made the calls. */
export function triesLink({ condition, trial, round, seat, kind, inherited }: Listed, query?: Query): string {
  const { id, branch } = condition;
  const key = branch && inherited ? { condition: branch.parent, trial: branch.trial } : { condition: id, trial };
  return trialLink(key, { ...query, round, seat, call: questionId({ kind, seat }) });
}

const COLUMNS: Column<Listed>[] = [
  {
    heading: "Question",
    value: ({ kind }) => kind,
    cell: (answer) => (
      <a href={triesLink(answer)}>
        “{answer.kind}” to {seatName(answer.seat)}
      </a>
    ),
  },
  { heading: "Player", value: ({ condition, player }) => player && nameWithModel(condition, player) },
  { heading: "Why it is missing", value: ({ cause }) => CAUSES[cause] },
  { heading: "Condition", value: ({ condition }) => condition.label },
  { heading: "Trial", numeric: true, value: ({ trial }) => trial },
  { heading: "Round", numeric: true, value: ({ round }) => round },
];

/** What "2 of 240 missing" counts. Its heading comes from the same figures as that count. */
export function MissingAnswers({ query }: { query: Route["query"] }) {
  const { results } = useStudy();
  const { world, condition, player } = query;
  const all = results.conditions.filter((one) => !world || one.world === world);
  const conditions = all.filter(({ id }) => !condition || id === condition);
  const countIn = ({ answers }: ConditionResult) => (player ? answers.byPlayer[player] : answers);
  const total = totalAnswers(conditions.flatMap((one) => countIn(one) ?? []));

  const trials = useTrials(conditions).filter((one) => countIn(one.condition)?.missing || !isFinished(one));
  const scan = useScan(trials, [world, condition, player], ({ missing, condition, trial }) =>
    missing.filter((answer) => !player || answer.player === player).map((answer) => ({ condition, trial, ...answer })),
  );
  const listed = groupBy(scan.found.flat(), isFinished);
  const [ofFinished = [], ofUnfinished = []] = [listed.get(true), listed.get(false)];
  const leftOut = total.missing - ofFinished.length;

  return (
    <div aria-busy={!scan.done}>
      <div class="controls toolbar">
        <Menu label="Condition" name="condition" none="All" options={conditionOptions(all)} />
        <Menu label="Player" name="player" none="All" options={playerOptions(all)} />
        <a href={studyLink(results.study.name, "transcripts", { world, condition })}>Search the transcripts</a>
      </div>
      <Section
        title={capitalised(missingAmong(total))}
        note="In finished trials. No move is invented for them. Open a question to read its prompt and every try."
      >
        {scan.error && <Notice>{scan.error}</Notice>}
        {!scan.done && <p class="waiting">Reading the transcripts…</p>}
        {scan.done && !isLive && leftOut > 0 && (
          <Notice>
            This file lists {count(ofFinished.length)} of them. The rest are in trials that it leaves out, to stay
            small. “cheaptalk view” lists them all.
          </Notice>
        )}
        {ofFinished.length > 0 && <Table label="Missing answers" columns={COLUMNS} rows={ofFinished} />}
      </Section>
      {ofUnfinished.length > 0 && (
        <Section title={`${count(ofUnfinished.length)} in unfinished trials`} note="These count in no figure yet.">
          <Table label="Missing so far" columns={COLUMNS} rows={ofUnfinished} />
        </Section>
      )}
    </div>
  );
}

/** A name may stand for another model in each condition. */
function playerOptions(conditions: readonly ConditionResult[]): Option[] {
  const names = unique(conditions.flatMap(({ cast }) => Object.keys(cast)));
  return names.map((name) => {
    const [first = name, ...others] = unique(
      conditions.filter(({ cast }) => name in cast).map((one) => nameWithModel(one, name)),
    );
    return [name, others.length > 0 ? name : first];
  });
}
