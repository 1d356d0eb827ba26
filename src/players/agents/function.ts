import { messageOf } from "../../kernel/errors.ts";
import { Failure, MAX_REPLY_BYTES, tooLarge } from "../calling/failure.ts";
import type { Network } from "../calling/network.ts";
import type { AgentSpec } from "../spec.ts";
import type { Agent } from "./agent.ts";
import { connectAgent, ownCodeRoute } from "./connect.ts";

/** Plays a user's `async (question) => answer`, and calls its `end({ session })` if it has one. */
export function connectFunction(
  name: string,
  spec: AgentSpec,
  description: string,
  { answer, end }: { readonly answer: CallableFunction; readonly end: unknown },
  network: Network,
) {
  const route = ownCodeRoute(name, spec, description, network);
  const agent: Agent = {
    async ask(question) {
      let reply: string;
      try {
        const given: unknown = await answer(structuredClone(question));
        reply = typeof given === "string" ? given : (JSON.stringify(given) ?? "");
      } catch (error) {
        throw new Failure("transient", messageOf(error), { maybeBilled: true });
      }
      if (Buffer.byteLength(reply) > MAX_REPLY_BYTES) throw tooLarge();
      return route.caller.secrets.fromReply(reply);
    },
    end: typeof end === "function" ? async (session) => end({ session }) : undefined,
  };
  return connectAgent(spec, agent, route);
}
