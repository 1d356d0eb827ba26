/** Some agents state their own version, which is part of their identity. Loading a study never asks for it; playing one does. */

import { freeContext } from "../kernel/journal.ts";
import { canonical } from "../kernel/json.ts";
import { realClock } from "../players/calling/clock.ts";
import { Network } from "../players/calling/network.ts";
import { identityOf, kindOf } from "../players/kinds/index.ts";
import type { PlayerSpec } from "../players/spec.ts";
import { conditionId } from "../study/condition-id.ts";
import type { Condition, Study } from "../study/study.ts";
import { environment } from "./environment.ts";
import type { RunOptions } from "./options.ts";

/** Gives a player its `servedVersion`, if it is of a kind that has one. */
export type Identify = <Spec extends PlayerSpec>(name: string, spec: Spec) => Promise<Spec>;

/** Asks each agent once. */
export function askingAgents({ env, patience, signal, onNotice }: RunOptions): Identify {
  const versions = new Map<string, string>();
  const halt = signal ?? new AbortController().signal;
  const context = { ...freeContext(), halt, abort: halt, notify: (message: string) => onNotice?.(message) };
  return async (name, spec) => {
    const { askVersion } = kindOf(spec);
    if (!askVersion) return spec;
    const key = canonical(spec);
    if (!versions.has(key)) {
      const network = new Network(env ?? environment(), realClock, { patience });
      versions.set(key, await askVersion(name, spec, network, context).finally(() => network.http.close()));
    }
    return { ...spec, servedVersion: versions.get(key) };
  };
}

/** Takes each agent to have the version that it has in these studies. It makes no request. */
export function asIn(studies: readonly Pick<Study, "conditions">[]): Identify {
  const unversioned = (spec: PlayerSpec) => canonical({ ...identityOf(spec), servedVersion: undefined });
  const stored = studies.flatMap(({ conditions }) => conditions.flatMap(({ players }) => Object.values(players)));
  const versions = new Map(
    stored.flatMap((spec) => ("servedVersion" in spec ? [[unversioned(spec), spec.servedVersion]] : [])),
  );
  return async (_name, spec) =>
    kindOf(spec).askVersion ? { ...spec, servedVersion: versions.get(unversioned(spec)) } : spec;
}

export function hasServedVersions({ players }: Condition): boolean {
  return Object.values(players).some((spec) => kindOf(spec).askVersion);
}

export async function identified(study: Study, identify: Identify): Promise<Study> {
  const conditions: Condition[] = [];
  for (const condition of study.conditions) {
    conditions.push(hasServedVersions(condition) ? await identifiedCondition(condition, identify) : condition);
  }
  return { ...study, conditions };
}

async function identifiedCondition(condition: Condition, identify: Identify): Promise<Condition> {
  const players = { ...condition.players };
  for (const [name, spec] of Object.entries(players)) players[name] = await identify(name, spec);
  return { ...condition, players, id: conditionId({ ...condition, players }) };
}
