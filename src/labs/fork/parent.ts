import { unique } from "../../kernel/collections.ts";
import { InputError, matchName, unknownName } from "../../kernel/errors.ts";
import { counted } from "../../kernel/format.ts";
import { at } from "../../kernel/numbers.ts";
import type { StoredTrial } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import type { Condition } from "../../study/study.ts";

/** The recorded trial that a fork starts from. */
export interface Parent {
  readonly condition: Condition;
  readonly trial: StoredTrial;
}

/** @param wanted A label or an id. It may be left out where the main study has one condition. */
export async function findParent(store: Store, wanted: string | undefined, number: number): Promise<Parent> {
  const condition = await findCondition(store, wanted);
  const { label, branch, world } = condition;
  if (branch)
    throw new InputError(`"${label}" is a branch, and cannot be forked again. Fork the trial that it came from.`);
  if (world.variant !== undefined)
    throw new InputError(`"${label}" holds a lab's own questions, and is no game to fork.`);
  const trials = await store.trials(condition.id);
  const trial = trials.find((finished) => finished.trial === number);
  if (trial) return { condition, trial };
  const last = trials.length > 0 ? `, the last of them trial ${trials.at(-1)?.trial}` : "";
  throw new InputError(
    `"${label}" has no finished trial ${number}. It has ${counted(trials.length, "finished trial")}${last}.`,
  );
}

async function findCondition(store: Store, wanted: string | undefined): Promise<Condition> {
  const studies = await store.studies();
  const all = studies.flatMap(({ conditions }) => conditions);
  const labels = unique(all.filter(({ branch }) => !branch).map(({ label }) => label));
  if (wanted === undefined) {
    const own = studies[0]?.conditions ?? [];
    if (own.length === 1) return at(own, 0);
    throw new InputError(
      `Choose one of the run's ${labels.length} conditions with --condition, such as "${labels[0]}".`,
    );
  }
  const label = matchName(wanted, labels) ?? wanted;
  const found = all.find((condition) => condition.label === label) ?? (await store.conditions()).get(wanted);
  if (found) return found;
  throw new InputError(unknownName("condition", wanted, labels));
}
