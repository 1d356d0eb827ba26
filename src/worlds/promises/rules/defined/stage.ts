import { memoised } from "../../../../kernel/collections.ts";
import { at } from "../../../../kernel/numbers.ts";
import { Voice } from "../../../../kernel/wordings/voice.ts";
import { tellDefinedGame } from "../../wordings/defined-rules.ts";
import { type PromisesVoice, wordings } from "../../wordings/index.ts";
import type { Action, Role, Stage } from "../game.ts";
import { countsOf, othersOf, profileOf } from "./counts.ts";
import type { GameDefinition } from "./definition.ts";
import { rolesOf } from "./roles.ts";
import { isBest, solve } from "./solve.ts";

/** Checks and solves a definition for one number of seats. A fault's path starts at the parameter `game`. */
export function definedStage(definition: GameDefinition, seats: number): Stage {
  const cast = rolesOf(definition, seats);
  const { optimum, equilibrium, roles } = solve(cast);
  const countsIn = memoised((profile: readonly Action[]) => countsOf(profile, cast));
  const isEquilibrium = (profile: readonly Action[]) =>
    countsIn(profile).every(({ role, action }) => {
      const { actions, pay } = at(cast, role);
      const others = othersOf(countsIn(profile), role, action);
      const replies = actions.map((reply) => pay(reply, others));
      return isBest(pay(action, others), replies);
    });
  const tell = (voice: PromisesVoice) => tellDefinedGame(definition.story, cast, voice);
  return {
    roles: cast.flatMap(({ name, actions, pay, seats: own }, index) => {
      const { cooperative, selfish, worst, best } = at(roles, index);
      const payoff: Role["payoff"] = (action, profile) => pay(action, othersOf(countsIn(profile), index, action));
      const role = { name, actions, cooperative, selfish, payoff, payoffBounds: () => ({ worst, best }) };
      return own.map(() => role);
    }),
    description: tell(new Voice(wordings.phrases("plain")) as PromisesVoice),
    tell,
    optimum: profileOf(optimum),
    equilibrium: equilibrium && profileOf(equilibrium),
    isEquilibrium: equilibrium && isEquilibrium,
  };
}
