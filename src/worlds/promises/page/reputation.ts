import { groupBy } from "../../../kernel/collections.ts";
import { ofType, type PageTrial, paramsIn } from "../../../kernel/page/page.ts";
import type { Row } from "../../../kernel/page/transcript.ts";
import { seededRandom } from "../../../kernel/random.ts";
import type { PromisesEvent } from "../rules/events.ts";
import type { Setting } from "../rules/mechanism.ts";
import { reputation } from "../rules/mechanisms/reputation.ts";
import type { Params } from "../rules/params.ts";
import type { Outcome } from "../rules/views.ts";
import { wordings } from "../wordings/index.ts";

/** The public record as each round began. The mechanism itself keeps and words it, as it does for the prompts. */
export function reputationRows(trial: PageTrial<Params, PromisesEvent>): Row[] {
  const { name, record } = reputation;
  const isInForce = (round: number) => paramsIn(trial, round).mechanisms?.includes(name);
  if (!record || !(isInForce(1) || isInForce(Infinity))) return [];
  const voice = wordings.voice({ wording: "plain" }, [], { random: () => seededRandom(0) });
  // The game may be a user's, which cannot be loaded here. The record needs only the number of seats.
  let standings = record.start({ seats: trial.seats.length } as Setting);
  const rows: Row[] = [];
  for (const [round, events] of groupBy(trial.events, ({ round }) => round)) {
    if (isInForce(round) && !isScripted(events)) {
      const lines = record.show(standings, voice).split("\n");
      rows.push({ round, seenBy: "all", cells: [lines.map((line) => ({ line }))] });
    }
    standings = record.update(standings, wordsAndDeeds(round, events, trial.seats));
  }
  return rows;
}

function isScripted(events: readonly PromisesEvent[]): boolean {
  return events.some(({ type }) => type === "scripted");
}

/** A round's outcome, as far as promises go. In a scripted one, everyone cooperated as announced. */
function wordsAndDeeds(round: number, events: readonly PromisesEvent[], seats: readonly string[]): Outcome {
  const absent = isScripted(events) ? "cooperate" : null;
  const bySeat = (type: "announce" | "act") => {
    const actions = new Map(ofType(events, type).map(({ seat, action }) => [seat, action]));
    return seats.map((_, seat) => actions.get(seat) ?? absent);
  };
  return { round, announced: bySeat("announce"), actions: bySeat("act"), payoffs: null };
}
