/** All that a world's own code makes of its results. Each conclusion is JSON, so that a run can keep it. */

import { groupBy } from "../../kernel/collections.ts";
import type { GivenFinding } from "../../kernel/findings.ts";
import { isObject } from "../../kernel/json.ts";
import type { MissingAnswers } from "../../kernel/moves.ts";
import { range } from "../../kernel/numbers.ts";
import type { PageTrial } from "../../kernel/page/page.ts";
import { isMissing } from "../../kernel/play.ts";
import { worldRandom } from "../../kernel/random.ts";
import type { Played, Table, World, WorldEvent } from "../../kernel/world.ts";
import type { Condition } from "../../study/study.ts";
import { evidenceOf, type Verdicts } from "../findings/evidence.ts";
import type { WorldStudy } from "../world-study.ts";
import { type Guard, shapes } from "./guard.ts";
import { describePassages, describeTranscript } from "./page.ts";

export interface StudyConclusions {
  readonly verdicts: Verdicts;
  readonly findings: readonly GivenFinding[];
}

export const NO_CONCLUSIONS: StudyConclusions = { verdicts: {}, findings: [] };

export function concludeStudy(world: World, study: WorldStudy, guard: Guard): StudyConclusions {
  // A branch changes its rules or players part of the way through, so what a world knows does not speak of it.
  const judged = study.played.filter(({ condition }) => !condition.branch);
  const verdicts = Object.fromEntries(
    judged.map((each) => [
      each.label,
      guard("verdicts", () => world.verdicts?.(each, [...judged]), shapes.verdicts) ?? [],
    ]),
  );
  const evidence = evidenceOf(study, verdicts, world.metrics);
  const isJudged = judged.length > 0 && judged.length === study.played.length;
  const findings = isJudged ? guard("findings", () => world.findings?.(evidence), shapes.findings) : [];
  return { verdicts, findings: findings ?? [] };
}

/** With the kernel's `missing` events among the world's. */
export type WholeTrial = Played<unknown, WorldEvent> &
  Pick<Table<unknown>, "random"> &
  Pick<PageTrial<unknown, WorldEvent>, "fork">;

export function wholeTrial(
  { params, seed, branch }: Condition,
  trial: number,
  seats: readonly string[],
  events: WholeTrial["events"],
): WholeTrial {
  const fork = branch?.params ? { round: branch.round, params: branch.params } : undefined;
  return { params, fork, seats, events, random: (...purpose) => worldRandom(seed, branch?.trial ?? trial, purpose) };
}

/** Each is undefined where the world has no such thing. */
export const OF_TRIAL = {
  moves: ({ moves }: World, trial: WholeTrial, guard: Guard) =>
    moves && guard("moves", () => moves.rows(withoutMissing(trial)) ?? null, shapes.rows(moves.columns)),
  transcript: describeTranscript,
  passages: describePassages,
  actionLabels: (world: World, { params, seats, random }: WholeTrial, guard: Guard) => {
    const isRenamed = isObject(params) && (params.labels ?? "plain") !== "plain";
    const table = { seats: range(seats.length), random };
    return guard("actionLabels", () => (isRenamed ? world.actionLabels?.(params, table) : undefined), shapes.labels);
  },
};

export type TrialConclusions = { readonly [Name in keyof typeof OF_TRIAL]?: ReturnType<(typeof OF_TRIAL)[Name]> };

export function concludeTrial(world: World, trial: WholeTrial, guard: Guard): TrialConclusions {
  return Object.fromEntries(Object.entries(OF_TRIAL).map(([name, make]) => [name, make(world, trial, guard)]));
}

function withoutMissing(trial: WholeTrial): WholeTrial & { missing: MissingAnswers } {
  const lost = trial.events.filter(isMissing);
  const byTurn = groupBy(lost, ({ round, seat }) => `${round}/${seat}`);
  return {
    ...trial,
    events: trial.events.filter(({ type }) => type !== "missing"),
    missing: (round, seat) =>
      byTurn
        .get(`${round}/${seat}`)
        ?.map(({ kind, cause }) => `${kind}: ${cause}`)
        .join("; "),
  };
}
