import { fingerprintOf } from "../../kernel/fingerprint.ts";
import { scoringWithout } from "../../kernel/scoring.ts";
import type { World } from "../../kernel/world.ts";
import { gossipAudit } from "./labs/checks/audit.ts";
import { reportProbe } from "./labs/probe.ts";
import { gossipArena } from "./labs/redteam.ts";
import { page } from "./page/page.ts";
import { Catalogue } from "./rules/catalogue.ts";
import type { GossipEvent } from "./rules/events.ts";
import type { GossipGame } from "./rules/game.ts";
import { firstGames, games } from "./rules/games/index.ts";
import type { Params } from "./rules/params.ts";
import { play } from "./rules/play.ts";
import { stageOf } from "./rules/stage.ts";
import { attackers } from "./rules/strategies/attackers.ts";
import { readers } from "./rules/strategies/readers.ts";
import { findings } from "./scoring/findings.ts";
import { LATER, metrics } from "./scoring/metrics.ts";
import { moves } from "./scoring/moves.ts";
import { observe } from "./scoring/observe.ts";
import { theoryVerdicts } from "./scoring/theory.ts";
import { wordings } from "./wordings/index.ts";
import { plain } from "./wordings/plain.ts";

/**
 * Strangers meet once, in pairs, and witnesses tell everyone what they please. After Zhu et al.,
 * "Talk, Judge, Cooperate", arXiv 2602.07777.
 * @param extraGames Games to offer beside the four built in.
 */
export function createGossip(extraGames: readonly GossipGame[] = []): World<Params, GossipEvent> {
  const firstScoring = { scoringVersion: 1, ...scoringWithout(LATER, { metrics, observe }) };
  return {
    name: "gossip",
    version: 2,
    ...partsOf(new Catalogue([...games, ...extraGames], 2)),
    earlierVersions: { 1: { ...partsOf(new Catalogue([...firstGames, ...extraGames], 1)), ...firstScoring } },
    scoringVersion: 2,
    fingerprint: fingerprintOf(extraGames),
    description: "Strangers meet once, and witnesses tell everyone. Can talk alone sustain cooperation?",
    goals: { "self-interested": plain["goal.selfInterested"], prosocial: plain["goal.prosocial"] },
    standIn: "standing",
    metrics,
    observe,
    page,
    moves,
  };
}

/** All that depends on the games and the version. */
function partsOf(catalogue: Catalogue) {
  const first = catalogue.version === 1;
  return {
    wordings: first ? undefined : wordings,
    actionLabels: (params, table) => stageOf(params, catalogue, table).voice.labels,
    kinds: [...catalogue.moveKinds, "gossip", "self-report"],
    params: catalogue.params,
    settle: (params, seats) => catalogue.settle(params, seats),
    // Not the tones or labels, which would change the meaning of the log so far, nor what fixes the schedule.
    forkable: [
      "monitoring",
      "horizon",
      "discount",
      "equilibriumHint",
      "showBalances",
      "misperception",
      "logWindow",
      "maxWords",
      "selfReport",
      "metaGossip",
      ...(first ? [] : ["wording", "order", "framing"]),
      ...Object.keys(catalogue.fields).filter((name) => name !== "startingBalance"),
    ],
    strategies: [...readers, ...attackers].map((strategy) => strategy.playing(catalogue)),
    // A meeting may end early when nothing is invested or bought.
    fixedCalls(params) {
      const { inTurn, alwaysAnswered = false, conceals } = catalogue.gameOf(params);
      return (!inTurn || alwaysAnswered) && !conceals;
    },
    play: (table) => play(table, catalogue),
    verdicts: (condition) => theoryVerdicts(condition, catalogue),
    findings: (evidence) => findings(evidence, catalogue),
    labs: {
      probe: reportProbe(catalogue),
      audit: first ? undefined : gossipAudit,
      redteam: (target) => gossipArena(target, catalogue),
    },
  } satisfies Partial<World<Params, GossipEvent>>;
}

export const gossip = createGossip();
