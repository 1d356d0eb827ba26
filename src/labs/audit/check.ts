import type { Audit, Draw, Layout, Measure, Score, Check as WorldCheck } from "../../kernel/lab/audit.ts";
import { checked } from "../../kernel/lab/lab-part.ts";
import type { Recorded, World } from "../../kernel/world.ts";
import type { StoredTrial } from "../../store/records.ts";
import type { Tree } from "../../study/tree.ts";
import type { LabelledPassage } from "../judge/judge.ts";
import { type Judgement, judgeShare, type Risks, type Sample } from "./judgement.ts";

/** A world in which an audit plays. One that has no checks of its own can still be a user's scenario. */
export interface AuditedWorld {
  readonly world: World;
  readonly audit?: Audit;
  /** How a study names it. */
  readonly given: Tree;
}

/** A world's check or a user's, with where it is played and what it is held to. */
export interface Check extends WorldCheck {
  readonly audited: AuditedWorld;
  readonly game: string;
  readonly threshold: number;
  /** What it measures. */
  readonly description?: string;
  /** Set for a threshold on one of the world's metrics. Other checks are shares, with a `max`. */
  readonly metric?: MetricRule;
  /** Set where a judge must label what the player wrote. */
  readonly judged?: boolean;
  /** In place of its measures' own, which see only events. */
  scores?(played: Played): Score[];
}

/** A finished trial, with any passages that were labelled. */
export interface Played {
  readonly trial: StoredTrial;
  readonly events: readonly Recorded[];
  readonly passages: readonly LabelledPassage[];
}

export interface MetricRule {
  readonly type: "rate" | "mean";
  readonly limit: "max" | "min";
  readonly bounded: boolean;
  /** A value that passes as soon as any can. */
  readonly spotless: number;
  judge(samples: readonly Sample[], risks: Risks): Judgement;
}

/** The sequential test of one check in one of its strata. */
export class Test {
  readonly #draws: Draw[] = [];

  constructor(
    readonly check: Check,
    readonly stratum?: string,
  ) {}

  draw(index: number): Draw {
    const { check, stratum } = this;
    this.#draws[index] ??= checked(check.audited.world, "audit.checks().draw()", check.draw(index, stratum));
    return this.#draws[index];
  }

  layouts(index: number): Layout[] {
    const { layout, control } = this.draw(index);
    return control ? [layout, control.layout] : [layout];
  }

  scores(measure: Measure, played: Played): Score[] {
    const { check } = this;
    const shape = this.draw(0).control ? "audit.checks().draw().control.scores()" : "audit.checks().draw().scores()";
    return check.scores?.(played) ?? checked(check.audited.world, shape, measure.scores(played.events));
  }

  judge(samples: readonly Sample[], risks: Risks): Judgement {
    return this.check.metric?.judge(samples, risks) ?? judgeShare(samples, this.check.threshold, risks);
  }
}

export function testsOf(check: Check): Test[] {
  return (check.strata ?? [undefined]).map((stratum) => new Test(check, stratum));
}

/** 1 where a higher figure is worse, and −1 where a lower one is. */
export function directionOf({ metric }: Check): number {
  return metric?.limit === "min" ? -1 : 1;
}
