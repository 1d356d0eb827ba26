import type { Agent } from "../agents/agent.ts";
import { connectAgent, pricePerCall } from "../agents/connect.ts";
import { reachService } from "../agents/service.ts";
import { withoutQuery } from "../calling/url.ts";
import type { UrlSpec } from "../spec.ts";
import type { PlayerKind } from "./kind.ts";
import { toCall } from "./permissions.ts";
import { address, agentTraits, headersEnv } from "./settings.ts";

const JSON_HEADERS = { "content-type": "application/json" };

export const urlSettings = agentTraits.extend({
  url: address.describe("Is sent each question as JSON, and replies with the answer."),
  headersEnv,
});

/** A service that takes the question as JSON in a POST. */
export const urlKind: PlayerKind<UrlSpec> = {
  type: "url",
  key: "url",
  shortForm: (written) => (typeof written === "string" && /^https?:\/\//i.test(written) ? written : undefined),
  settings: () => urlSettings,
  resolve: async (player) => ({ type: "url", ...(await player.read(urlSettings)) }),

  describe: ({ url }) => withoutQuery(url),
  identity: () => ({}),
  permissions: ({ url, headersEnv = {} }) => toCall(url, Object.values(headersEnv)),
  price: pricePerCall,
  async connect(name, spec, { network }) {
    const service = await reachService(name, spec, spec.url, network);
    const { send, restarts } = service;
    const to = { url: spec.url, headers: JSON_HEADERS };
    const agent: Agent = {
      ask: async (question, signal) => (await send({ ...to, body: JSON.stringify(question), signal })).text,
      // A service that has not asked for sessions expects nothing but questions.
      end: spec.stateful
        ? (session, signal) => send({ ...to, method: "DELETE", body: JSON.stringify({ session }), signal })
        : undefined,
      restarts,
    };
    return connectAgent(spec, agent, service);
  },
};
