import { z } from "zod";
import { InputError } from "../../kernel/errors.ts";
import { pricePerCall } from "../agents/connect.ts";
import { connectFunction } from "../agents/function.ts";
import type { FunctionSpec } from "../spec.ts";
import type { PlayerKind } from "./kind.ts";
import { agentTraits } from "./settings.ts";

export const functionSettings = agentTraits.extend({ agent: z.unknown() });

/** An `async (question) => answer` that a program handed to the library. */
export const functionKind: PlayerKind<FunctionSpec> = {
  type: "function",
  key: "agent",
  shortForm: (written) => (typeof written === "function" ? written : undefined),
  settings: () => functionSettings,
  async resolve(player) {
    const { agent, version, ...settings } = await player.read(functionSettings);
    if (typeof agent !== "function") throw new InputError('"agent" must be a function. In a file, use "module".');
    return { type: "function", ...settings, supplied: player.supply(agent, [player.name, String(agent), version]) };
  },

  describe: ({ strategy }) => (strategy === undefined ? "function" : `strategy/${strategy}`),
  identity: () => ({ strategy: undefined }),
  // A run file holds only its name, so nothing plays but what the caller supplies.
  permissions: () => [],
  price: pricePerCall,
  isScripted: ({ strategy }) => strategy !== undefined,
  async connect(name, spec, { supplied, network }) {
    const agent = supplied?.get(spec.supplied);
    if (typeof agent === "function")
      return connectFunction(name, spec, "function", { answer: agent, end: "end" in agent && agent.end }, network);
    throw new InputError(`Player "${name}" is a function that a program supplied. Run it from that program.`);
  },
};
