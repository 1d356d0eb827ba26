import { groupBy } from "../../kernel/collections.ts";
import { sum } from "../../kernel/numbers.ts";
import { describePlayer, isModel } from "../../players/kinds/index.ts";
import type { PlayerSpec } from "../../players/spec.ts";
import type { Usage } from "../../store/records.ts";
import type { Condition } from "../../study/study.ts";
import type { Measured } from "./forecast.ts";
import type { PlayerLoad, Rehearsal } from "./rehearse.ts";

export interface Sized extends Rehearsal {
  readonly condition: Condition;
  readonly exact: boolean;
  /** The numbers of its finished trials. */
  readonly finished: ReadonlySet<number>;
  readonly usage: readonly Usage[];
}

/** One player's part in one condition. */
export interface Part {
  readonly sized: Sized;
  readonly name: string;
  readonly spec: PlayerSpec;
  readonly load: PlayerLoad;
  /** Over all of the player's parts. */
  readonly measured?: Measured;
}

export function trialsLeft({ condition, finished }: Sized): number {
  return condition.trials - finished.size;
}

/** The parts of each player that is called, in order of name. */
export function partsByPlayer(all: readonly Sized[]): Part[][] {
  const parts = all.flatMap((sized) =>
    [...sized.workloads].map(([name, load]) => ({
      sized,
      name,
      load,
      spec: sized.condition.players[name] as PlayerSpec,
    })),
  );
  return [...groupBy(parts, ({ name, spec }) => `${name}\n${describePlayer(spec)}`)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => {
      const measured = measure(own);
      return own.map((part) => ({ ...part, measured }));
    });
}

function measure(parts: readonly Part[]): Measured | undefined {
  const usage = parts.flatMap(({ sized, name }) => sized.usage.filter(({ player }) => player === name));
  if (usage.length === 0) return undefined;
  const used = (count: "calls" | "inputTokens" | "cachedTokens" | "outputTokens" | "latencyMs") =>
    sum(usage.map((one) => one[count]));
  const questions = sum(parts.map(({ sized, load }) => sized.finished.size * load.calls));
  const characters = sum(parts.map(({ sized, load }) => sized.finished.size * (load.fixedInput + load.echoedInput)));
  const mayHaveQueued = parts.some(({ spec }) => isModel(spec) && (spec.flex || spec.batch));
  return {
    tries: used("calls") / questions,
    tokensPerCharacter: used("inputTokens") / characters,
    cachedShare: used("cachedTokens") / Math.max(1, used("inputTokens")),
    outputTokens: used("outputTokens") / questions,
    ...(!mayHaveQueued && { seconds: used("latencyMs") / 1000 / questions }),
  };
}
