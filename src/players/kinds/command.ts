import { basename, extname } from "node:path";
import { CommandAgent } from "../agents/command.ts";
import { connectAgent, ownCodeRoute, pricePerCall } from "../agents/connect.ts";
import { PROTOCOL } from "../agents/json-lines.ts";
import {
  checkProgram,
  commandLine,
  describeProgram,
  looksLikeProgram,
  resolveProgram,
  toStart,
} from "../agents/program.ts";
import { type CommandSpec, fileName } from "../spec.ts";
import type { PlayerKind } from "./kind.ts";
import { agentTraits } from "./settings.ts";

export const commandSettings = agentTraits.extend({
  command: commandLine.describe(
    "A program and its arguments. It reads a line of JSON for each question, and writes one.",
  ),
});

/** Any program, over JSON lines. */
export const commandKind: PlayerKind<CommandSpec> = {
  type: "command",
  key: "command",
  shortForm: (written) => (typeof written === "string" && looksLikeProgram(written) ? written : undefined),
  label: (value) => value.split("+").map(fileName).join(" "),
  shortName: (value) => basename(value, extname(value)),
  settings: () => commandSettings,
  async resolve(player) {
    const { command, ...settings } = await player.read(commandSettings);
    return { type: "command", ...settings, command: await resolveProgram(command, player, "command") };
  },

  describe: ({ command }) => `command ${describeProgram(command)}`,
  identity: ({ command }) => ({ command: command.hash }),
  permissions: ({ command }) => [toStart(command)],
  price: pricePerCall,
  async connect(name, spec, { network, notify }) {
    await checkProgram(name, spec.command, network.env);
    const route = ownCodeRoute(name, spec, commandKind.describe(spec), network);
    const onSilence = () =>
      notify(`Player "${name}" has answered nothing yet. ${PROTOCOL} A server goes under "url", "a2a" or "mcp".`);
    const agent = new CommandAgent(spec, network.env, route.caller.secrets, onSilence);
    return connectAgent(spec, agent, route);
  },
};
