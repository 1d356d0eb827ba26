import { useMemo } from "preact/hooks";
import type { ConditionResult } from "../../../src/analysis/types.ts";
import type { Game as Described, Searchable } from "../../../src/report/game.ts";
import { paths, type TrialPage } from "../../../src/report/resources.ts";
import { type Loaded, useResource } from "../resource.ts";

export { type MissingAnswer, playerAt, rowsIn, type Searchable } from "../../../src/report/game.ts";

export type Game = Described & Searchable;

export function useGame(condition: ConditionResult, trial: number): Loaded<Game> {
  const inPlay = !condition.trials.finished.includes(trial);
  const path = paths.transcript({ condition: condition.id, trial });
  const { value, error } = useResource<TrialPage & Searchable>(path, inPlay);
  return { value: useMemo(() => value && { ...value, condition, trial }, [condition, trial, value]), error };
}
