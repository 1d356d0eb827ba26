import { basename, extname } from "node:path";
import { InputError } from "../../kernel/errors.ts";
import { connectAgent, ownCodeRoute, pricePerCall } from "../agents/connect.ts";
import { checkProgram, commandLine, describeProgram, resolveProgram, toStart } from "../agents/program.ts";
import { reachService } from "../agents/service.ts";
import { withoutQuery } from "../calling/url.ts";
import type { McpSpec } from "../spec.ts";
import type { PlayerKind } from "./kind.ts";
import { toCall } from "./permissions.ts";
import { address, agentTraits, headersEnv, name } from "./settings.ts";

export const mcpSettings = agentTraits.extend({
  mcp: commandLine.describe("The address of an MCP server, or the program and arguments that start one."),
  tool: name.describe("The tool to call. It may be left out if the server has only one.").optional(),
  headersEnv,
});

function isAddress(value: unknown): value is string {
  return typeof value === "string" && /^\S+:\/\/|^(localhost|[\d.]+):\d/i.test(value);
}

/** One tool of a server of the Model Context Protocol, over HTTP or stdio. */
export const mcpKind: PlayerKind<McpSpec> = {
  type: "mcp",
  key: "mcp",
  shortForm: (written) => (typeof written === "string" ? /^mcp:\s*(.*)/is.exec(written)?.[1] : undefined),
  shortName: (value) => (isAddress(value) ? "agent" : basename(value, extname(value))),
  settings: () => mcpSettings,
  takes: (setting, value) => setting !== "headersEnv" || isAddress(value),
  async resolve(player) {
    const { mcp, ...settings } = await player.read(mcpSettings);
    if (isAddress(mcp)) {
      const fault = address.safeParse(mcp).error?.issues[0];
      if (fault) throw new InputError(`For a server over HTTP, ${fault.message}.`, ["mcp"]);
      return { type: "mcp", ...settings, mcp };
    }
    if (settings.headersEnv) {
      throw new InputError('"headersEnv" is for a server over HTTP. A program reads the environment.', ["headersEnv"]);
    }
    return { type: "mcp", ...settings, mcp: await resolveProgram(mcp, player, "mcp") };
  },

  describe: ({ mcp, tool }) =>
    `mcp ${typeof mcp === "string" ? withoutQuery(mcp) : describeProgram(mcp)}${tool ? ` (${tool})` : ""}`,
  identity: ({ mcp }) => ({ mcp: typeof mcp === "string" ? mcp : mcp.hash }),
  permissions: ({ mcp, headersEnv = {} }) =>
    typeof mcp === "string" ? toCall(mcp, Object.values(headersEnv)) : [toStart(mcp)],
  price: pricePerCall,
  async connect(player, spec, { network }) {
    const { mcp } = spec;
    const { McpAgent } = await import("../agents/mcp/agent.ts");
    if (typeof mcp === "string") {
      const { httpLine } = await import("../agents/mcp/http.ts");
      const service = await reachService(player, spec, mcp, network);
      const agent = new McpAgent(spec, () => httpLine(service), service.caller.secrets, service.restarts);
      return connectAgent(spec, agent, service);
    }
    await checkProgram(player, mcp, network.env);
    const { stdioLine } = await import("../agents/mcp/stdio.ts");
    const route = ownCodeRoute(player, spec, `MCP server ${describeProgram(mcp)}`, network);
    const agent = new McpAgent(spec, () => stdioLine(mcp, spec, network.env), route.caller.secrets);
    return connectAgent(spec, agent, route);
  },
};
