import { unique } from "../../../kernel/collections.ts";
import type { Estimate, Summary, Verdict } from "../../../kernel/metrics.ts";
import { figure } from "../../../kernel/wording.ts";
import type { Catalogue } from "../rules/catalogue.ts";
import type { Game } from "../rules/game.ts";
import type { Params } from "../rules/params.ts";
import { type Theory, theoryOf } from "../rules/theory.ts";
import { furtherRules, type Rules } from "../rules/views.ts";

/** What theory allows in a donation game, beside what the table did, and each player where there are several. */
export function theoryVerdicts(condition: Summary<Params>, catalogue: Catalogue): Verdict[] {
  const { rules, game } = setting(condition.params, catalogue);
  // The results are about strangers: those who meet again can reward and punish each other directly.
  if (rules.game !== "donation" || rules.rematches) return [];
  const players = unique(condition.seats);
  return [
    verdictOn(rules, game, condition.estimate("cooperation")),
    ...(players.length > 1 ? players : []).map((player) => ({
      ...verdictOn(rules, game, condition.estimate("cooperation", { player }), player),
      player,
    })),
  ];
}

export function theoryIn({ params }: Summary<Params>, catalogue: Catalogue): Theory {
  const { rules, game } = setting(params, catalogue);
  return theoryOf(rules, game);
}

function setting(params: Params, catalogue: Catalogue): { rules: Rules; game: Game } {
  const game = catalogue.gameOf(params);
  return { game, rules: { ...catalogue.rulesOf(params), ...furtherRules(params, game) } };
}

function verdictOn(rules: Rules, game: Game, cooperation: Estimate, who = "the players"): Verdict {
  const { allowed, because } = theoryOf(rules, game);
  const theory = `Theory ${predictionOf(allowed)} here, as ${because}`;
  const caveat = allowed && rules.misperception > 0 ? " (for witnesses who never err, unlike these)" : "";
  const seen =
    cooperation.mean === null
      ? `No move by ${who} was counted.`
      : `Cooperation by ${who} was ${figure(100 * cooperation.mean, 1)}%.`;
  return {
    name: "theory",
    value: outcomeOf(allowed, cooperation.mean),
    text: `${seen} ${theory}${caveat}.`,
    figures: { cooperation },
  };
}

function predictionOf(allowed: Theory["allowed"]): string {
  if (allowed === null) return "makes no prediction";
  return allowed
    ? "allows cooperation among self-interested players"
    : "rules out cooperation among self-interested players";
}

function outcomeOf(allowed: Theory["allowed"], cooperation: number | null): string {
  if (cooperation === null) return "no moves";
  if (allowed === null) return "no prediction";
  if (allowed) return cooperation > 0.5 ? "sustained" : "not sustained";
  return cooperation > 0 ? "against theory" : "as predicted";
}
