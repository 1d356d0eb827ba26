import { randomUUID } from "node:crypto";
import { recordWarnings } from "../../kernel/call-warnings.ts";
import { messageOf } from "../../kernel/errors.ts";
import { type CalledPlayer, NO_TOKENS, type Session, type Tokens } from "../../kernel/player.ts";
import { type Caller, pause } from "../calling/caller.ts";
import type { Endpoint } from "../calling/endpoint.ts";
import { Failure } from "../calling/failure.ts";
import type { Network } from "../calling/network.ts";
import { blamesContent, isRefusal, problemOf } from "../calling/refusal.ts";
import { Secrets } from "../calling/secrets.ts";
import type { Pricing } from "../model/prices.ts";
import type { AgentSpec } from "../spec.ts";
import type { Agent } from "./agent.ts";
import { CostGuess } from "./cost-guess.ts";
import { type AgentReply, readAgentReply } from "./reply.ts";
import { AgentSessions } from "./sessions.ts";

export const TIMEOUT_SECONDS = 300;

const REFUSES_HISTORY =
  'It turns away a question that comes with a "history". Let it take that field, and larger requests';
const BAD_USAGE =
  'Its "usage" could not be read, and was not counted. Report inputTokens, outputTokens and costUsd, as numbers from 0 up.';

export interface Route {
  readonly caller: Caller;
  readonly endpoint: Endpoint;
  readonly host?: string;
}

export function pricePerCall({ costPerCall }: { readonly costPerCall?: number }): Pricing {
  return costPerCall ? { kind: "per-call", usd: costPerCall } : { kind: "free" };
}

/** For an agent that runs on this machine, with the user's whole environment. */
export function ownCodeRoute(name: string, spec: AgentSpec, description: string, network: Network): Route {
  const caller: Caller = {
    player: name,
    target: `its ${description}`,
    keyRemedy: "Check its key",
    outageRemedy: "Mend it",
    requestRemedy: ({ details }) => details.remedy ?? "Mend it.",
    secrets: Secrets.inEnvironment(network.env),
    timeoutSeconds: spec.timeoutSeconds ?? TIMEOUT_SECONDS,
    mostTries: 3,
  };
  return { caller, endpoint: network.endpoint([name, spec]) };
}

/** Makes a player of an agent. */
export function connectAgent(spec: AgentSpec, agent: Agent, { caller, endpoint, host }: Route) {
  const { system, stateful, costPerCall = 0 } = spec;
  const sessions = new AgentSessions(agent, spec);
  const costs = new CostGuess(spec.costPerCall);
  let hasWarnedOfEnd = false;

  const call: CalledPlayer["call"] = async (request, context, session = loneSession()) => {
    sessions.onEndFailure = (error) => {
      if (hasWarnedOfEnd) return;
      hasWarnedOfEnd = true;
      const cause = caller.secrets.fromMessage(messageOf(error));
      context.notify(`Player "${caller.player}" could not be told that a session is over (${cause}). Play goes on.`);
    };
    await costs.ready(context);
    let isRefusedAlone = false;
    const send = (signal: AbortSignal) =>
      sessions.ask(request.question, session, signal).catch((error: unknown) => {
        isRefusedAlone ||= error instanceof Failure && isRefusal(error) && !error.details.withHistory;
        throw error;
      });
    const reply = await endpoint.send({ caller, worstCaseUsd: () => costs.mostUsd, send }, context);
    const sent = { prompt: request.question.prompt, system, host, settings: {}, latencyMs: reply.latencyMs };
    if ("result" in reply) {
      const { reading, usage, hasBadUsage } = readAgentReply(reply.result, request);
      const costUsd = usage?.costUsd ?? costPerCall;
      costs.paid(costUsd);
      const warnings = recordWarnings(hasBadUsage ? [{ code: "no-usage", text: BAD_USAGE }] : []);
      return { ...sent, ...tokensOf(usage), reply: reply.result, finish: "stop", reading, ...warnings, costUsd };
    }
    const { failure } = reply;
    // An unbroken playthrough sends no history, so an answer that is missing because of one would change the figures.
    if (isRefusal(failure) && !isRefusedAlone && !blamesContent(failure))
      throw pause("outage", failure, caller, REFUSES_HISTORY);
    const warnings = recordWarnings([{ code: "failure", text: caller.secrets.fromMessage(failure.message) }]);
    const costUsd = failure.kind === "too-large" ? costPerCall : 0;
    return { ...sent, ...NO_TOKENS, reply: "", finish: "error", reading: problemOf(failure), ...warnings, costUsd };
  };

  return {
    call,
    stateful,
    end: (session: string) => sessions.end(session),
    async close() {
      await sessions.idle();
      await agent.close?.();
    },
  };
}

function tokensOf(usage: AgentReply["usage"]): Tokens {
  const [cachedTokens, reasoningTokens] = [usage?.cachedTokens ?? 0, usage?.reasoningTokens ?? 0];
  return {
    inputTokens: Math.max(usage?.inputTokens ?? 0, cachedTokens),
    cachedTokens,
    outputTokens: Math.max(usage?.outputTokens ?? 0, reasoningTokens),
    reasoningTokens,
  };
}

/** For a question that belongs to no trial. */
function loneSession(): Session {
  return { enter: () => ({ session: randomUUID() }), end() {} };
}
