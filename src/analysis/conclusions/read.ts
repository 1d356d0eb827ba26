/**
 * Reading a run runs no user's code. A built-in world's conclusions are drawn here, as its code is the reader's own.
 * Those of a user's world are the ones that `storeConclusions` kept, while they are current.
 */

import { sentence } from "../../kernel/sentence.ts";
import type { Store } from "../../store/store.ts";
import { builtInWorld, originalOf } from "../../study/built-in-world.ts";
import { isBuiltIn, type WorldRef, worldKey } from "../../study/study.ts";
import type { Warning } from "../types.ts";
import type { WorldStudy } from "../world-study.ts";
import { concludeStudy, NO_CONCLUSIONS, type StudyConclusions } from "./draw.ts";
import { unguarded } from "./guard.ts";
import { studyKey } from "./keys.ts";
import { describeCharts, type WorldCharts } from "./page.ts";

export interface StoredConclusions extends StudyConclusions {
  readonly charts?: WorldCharts;
  /** What went wrong in the user's code, by the field of the world. */
  readonly faults: Readonly<Record<string, string>>;
}

interface ReadConclusions extends StudyConclusions {
  readonly warnings: readonly Warning[];
  /** They take time to describe, and only a page or an archive shows them. */
  charts(): WorldCharts | undefined;
}

export async function readStudyConclusions(store: Pick<Store, "derived">, study: WorldStudy): Promise<ReadConclusions> {
  const { world } = study;
  const stored = !isBuiltIn(world) && (await store.derived.get<StoredConclusions>(...studyKey(study)));
  if (stored) {
    const warnings = Object.entries(stored.faults).map((fault) => faultWarning(study, ...fault));
    return { ...stored, warnings, charts: () => stored.charts };
  }
  const original = await originalOf(world, study.metrics);
  // Findings only read the figures. A verdict rests on the rules too, so it needs the very world that was played.
  const code = (await builtInWorld(world)) ?? (original && { ...original, verdicts: undefined });
  const { verdicts, findings } = code && !world.offers ? concludeStudy(code, study, unguarded) : NO_CONCLUSIONS;
  return {
    ...{ verdicts, findings, warnings: world.offers ? staleWarnings(study) : [] },
    charts: () => code && describeCharts(code, study, verdicts, unguarded),
  };
}

/** How to bring a user's world's conclusions up to date. */
export function refreshAdvice({ module }: WorldRef): string {
  return module ? "To make them: cheaptalk score RUN --allow-code" : "To make them, run the program's study again.";
}

function staleWarnings({ world, played }: WorldStudy): Warning[] {
  if (world.offers?.length === 0 || played.every(({ condition }) => condition.branch)) return [];
  const says = sentence`What the world "${worldKey(world)}" concludes has not been made for these trials, so only general findings are shown. ${refreshAdvice(world)}`;
  return [{ kind: "conclusions", code: "stale-conclusions", conditions: [], ...says }];
}

function faultWarning({ world }: WorldStudy, field: string, message: string): Warning {
  const says = sentence`The world "${worldKey(world)}" has a fault in its "${field}", so that part is left out. No trial is affected. The fault: ${message}`;
  return { kind: "conclusions", code: "world-fault", conditions: [], ...says };
}
