import { connectAgent, pricePerCall } from "../agents/connect.ts";
import { reachService } from "../agents/service.ts";
import { badRequest } from "../calling/caller.ts";
import { withoutQuery } from "../calling/url.ts";
import type { A2aSpec } from "../spec.ts";
import type { PlayerKind } from "./kind.ts";
import { toCall } from "./permissions.ts";
import { address, agentTraits, headersEnv } from "./settings.ts";

export const a2aSettings = agentTraits.extend({
  a2a: address.describe("The address of an agent that is served over A2A, or of its card."),
  headersEnv,
});

const load = () => import("../agents/a2a/agent.ts");

/** An agent that is served over the Agent2Agent protocol. */
export const a2aKind: PlayerKind<A2aSpec> = {
  type: "a2a",
  key: "a2a",
  shortForm: (written) => (typeof written === "string" ? /^a2a:\s*(.*)/is.exec(written)?.[1] : undefined),
  settings: () => a2aSettings,
  resolve: async (player) => ({ type: "a2a", ...(await player.read(a2aSettings)) }),

  describe: ({ a2a, servedVersion }) =>
    `a2a ${withoutQuery(a2a)}${servedVersion ? ` (${servedVersion.replace(/[^ -~]/g, "?").slice(0, 40)})` : ""}`,
  identity: ({ a2a }) => ({ a2a: a2a.replace(/\/$/, "") }),
  permissions: ({ a2a, headersEnv = {} }) => toCall(a2a, Object.values(headersEnv)),
  price: pricePerCall,
  async askVersion(name, spec, network, context) {
    const [service, { readVersion }] = await Promise.all([reachService(name, spec, spec.a2a, network), load()]);
    const { caller, endpoint } = service;
    const reply = await endpoint.send({ caller, worstCaseUsd: () => 0, send: () => readVersion(service) }, context);
    if ("result" in reply) return reply.result;
    throw badRequest(reply.failure, caller);
  },
  async connect(name, spec, { network }) {
    const [service, { A2aAgent }] = await Promise.all([reachService(name, spec, spec.a2a, network), load()]);
    return connectAgent(spec, new A2aAgent(service, spec.servedVersion), service);
  },
};
