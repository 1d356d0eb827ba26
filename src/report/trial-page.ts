import { TrialReader } from "../analysis/conclusions/trial-reader.ts";
import { labelSections } from "../analysis/labels/transcript.ts";
import { conditionIn } from "../analysis/studies.ts";
import { isMissing, type Recorded } from "../kernel/play.ts";
import type { TrialKey } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { type Condition, isBuiltIn, type StudyRecord } from "../study/study.ts";
import type { MissingAnswer, Searchable } from "./game.ts";
import * as generic from "./generic.ts";
import { packPassages } from "./passages.ts";
import { readEvents } from "./read.ts";
import type { TrialPage } from "./resources.ts";

/** Undefined if nothing of the trial is stored, or none of the studies has its condition. */
async function openTrial(store: Store, studies: readonly StudyRecord[], key: TrialKey) {
  const condition = conditionIn(studies, key.condition);
  // Opened before the events are read, so that a trial that ends meanwhile is not called finished without its last round.
  const reader = condition && (await TrialReader.open(store, condition, studies, key.trial));
  const stored = await readEvents(store, key);
  if (!reader || !stored) return undefined;
  const finished = reader.finished.get(key.trial);
  const { seats } = finished ?? condition;
  const own = () => stored.events.filter((event) => !isMissing(event));
  return {
    ...{ ...stored, finished },
    shared: {
      seats,
      missing: await missingAnswers(store, { ...condition, seats }, key, stored.events),
      isFinal: finished !== undefined && isBuiltIn(condition.world),
    },
    transcript: async () => (await reader.read("transcript", key.trial, stored.events)) ?? generic.transcript(own()),
    passages: () => reader.passages(key.trial, stored.events),
  };
}

export async function readTrialPage(
  ...[store, studies, key]: Parameters<typeof openTrial>
): Promise<(TrialPage & Searchable) | undefined> {
  const trial = await openTrial(store, studies, key);
  if (!trial) return undefined;
  const { events, callRounds, finished, shared } = trial;
  const transcript = await trial.transcript();
  const passages = await trial.passages();
  const sections = [...transcript.sections, ...(await labelSections(store, key, passages))];
  const endedRounds = finished?.rounds ?? events.at(-1)?.round ?? 0;
  return {
    ...{ ...transcript, ...shared, sections, callRounds, endedRounds },
    passages: packPassages(passages, sections),
    finished: finished !== undefined,
    lastRound: Math.max(endedRounds, callRounds.at(-1) ?? 1),
  };
}

export async function readPassages(...place: Parameters<typeof openTrial>): Promise<Searchable | undefined> {
  const trial = await openTrial(...place);
  return trial && { ...trial.shared, sections: [], passages: packPassages(await trial.passages(), []) };
}

/** Each names the player who was asked, as the results count it: a deputy, or one whom a fork seated. */
async function missingAnswers(
  store: Store,
  { branch, players, seats }: Condition,
  key: TrialKey,
  events: readonly Recorded[],
): Promise<MissingAnswer[]> {
  const missing = events.filter(isMissing);
  // In the round of the fork, only the calls tell which questions the branch put afresh.
  const fresh =
    branch && missing.some(({ round }) => round === branch.round) ? await store.calls(key, branch.round) : [];
  return missing.map(({ round, seat, kind, cause }) => {
    const isFresh = fresh.some((call) => call.round === round && call.seat === seat && call.kind === kind);
    const inherited = branch && round <= branch.round && !isFresh;
    const occupant = (inherited ? undefined : branch?.seats?.[seat]) ?? seats[seat];
    const player = occupant && (players[occupant]?.byKind?.[kind] ?? occupant);
    return { round, seat, kind, cause, player, inherited };
  });
}
