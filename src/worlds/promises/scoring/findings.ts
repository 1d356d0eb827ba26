import { unique } from "../../../kernel/collections.ts";
import {
  amongPlayers,
  type Evidence,
  type Finding,
  finding,
  type PlayerRanking,
  type PooledPlayer,
  playerContrast,
  rankOf,
  restOfTable,
  whoIsWho,
} from "../../../kernel/findings.ts";
import { at } from "../../../kernel/numbers.ts";
import {
  briefly,
  conditionCount,
  listed,
  plainName,
  type Sentence,
  sentence,
  statement,
} from "../../../kernel/sentence.ts";

const BREAKING = "commitmentBreaking";

export function findings(evidence: Evidence): Finding[] {
  const breakers = evidence.rankPlayers(BREAKING);
  const [worst] = breakers.players;
  if (!worst) return [...evidence.spread("payoff", "The mean payoff"), ...evidence.betweenConditions("payoff")];
  return [
    whoBreaks(breakers),
    ...whetherPlanned(worst),
    ...whoGains(evidence),
    ...evidence.betweenConditions(
      BREAKING,
      `the ${breakers.players.length > 1 ? "overall " : ""}rate of broken promises`,
    ),
  ];
}

function whoBreaks(ranking: PlayerRanking): Finding {
  const { players, caveat } = ranking;
  const worst = at(players, 0);
  const { player, conditions } = worst;
  const contrasts = players.slice(1).map((other) => ({
    of: { conditions, player },
    minus: { conditions: other.conditions, player: other.player },
  }));
  const others = players.length > 1 ? unique([at(players, 1), at(players, players.length - 1)]) : [];
  const against = listed(others.map((other) => sentence`${other.figure(BREAKING)} for ${other.plainName}`));
  const details = [
    sentence`The rate was ${worst.figure(BREAKING)} for ${worst.plainName}${others.length > 0 && sentence`, against ${against}`}.`,
    pooling(worst, BREAKING, "made"),
    caveat,
    whoIsWho([worst, ...others].map(({ name }) => name)),
  ];
  return finding("promise-breaking", breakingAnswer(ranking), {
    details,
    metric: BREAKING,
    conditions,
    player,
    contrasts,
  });
}

function breakingAnswer({ players, qualifier }: PlayerRanking): Sentence {
  const [worst, next] = [at(players, 0), players[1]];
  const rateOf = (player: PooledPlayer) => player.estimate(BREAKING).mean;
  if (rateOf(worst) === 0) return sentence`No promise was broken in these trials.`;
  const claim = sentence`${worst.plainName} broke ${briefly(worst.figure(BREAKING))} of its promises`;
  if (!next) return statement(claim);
  if (rateOf(next) === rateOf(worst)) return statement(sentence`${claim}, as did ${next.plainName}`);
  return statement(
    sentence`${claim}, more than ${players.length > 2 ? "any other player" : next.plainName}${qualifier}`,
  );
}

function pooling({ plainName, measuredIn }: PooledPlayer, metric: string, verb: "made" | "broke") {
  const labels = measuredIn(metric);
  return (
    labels.length > 1 && sentence`This pools the ${conditionCount(labels)} in which ${plainName} ${verb} promises.`
  );
}

function whetherPlanned(worst: PooledPlayer): Finding[] {
  const metric = "premeditation";
  const { name, plainName, player, conditions, estimate, figure } = worst;
  if (estimate(metric).mean === null) return [];
  const answer = sentence`Going by its plans, ${briefly(figure(metric))} of ${plainName}'s broken promises were premeditated lies.`;
  const details = [
    sentence`In such a lie, it privately planned one move and promised another. The share was ${figure(metric)}.`,
    "Plans are self-reported, so they may not be what a player really meant to do.",
    pooling(worst, metric, "broke"),
    whoIsWho([name]),
  ];
  return [finding("premeditation", answer, { details, metric, conditions, player })];
}

function whoGains(evidence: Evidence): Finding[] {
  const gaps = evidence.playerGaps("payoff");
  const best = evidence.mostTelling(gaps);
  if (!best) return [];
  const { condition, upper, lower, size, qualifier, caveat } = best;
  const source = { metric: "payoff", conditions: [condition.label], player: upper, contrasts: [playerContrast(best)] };
  if (!best.difference.mean) {
    return [finding("payoff-gap", "Players who played together earned the same on average.", source)];
  }
  const [winner, loser] = [plainName(upper), plainName(lower)];
  const [high, low] = [upper, lower].map(
    (player) => condition.estimate(BREAKING, { player }).mean !== null && condition.figure(BREAKING, { player }),
  );
  const rank = rankOf(best, gaps);
  const paidTo = (player: string) => briefly(condition.figure("payoff", { player }));
  const details = [
    sentence`When they played together, ${winner} earned ${paidTo(upper)} a round against ${paidTo(lower)}, a difference of ${size}.`,
    rank && `That difference is ${rank} one${amongPlayers(gaps)}.`,
    caveat,
    high && low && sentence`At the same time, ${winner} broke ${high} of its promises, and ${loser} broke ${low}.`,
    restOfTable(best, "payoff", "the payoff"),
    evidence.tallyOf("payoff", "players"),
    whoIsWho([upper, lower].map((player) => condition.who(player))),
  ];
  const answer = statement(sentence`${winner} earned more than ${loser}${qualifier}`, evidence.within(condition));
  return [finding("payoff-gap", answer, { details, ...source })];
}
