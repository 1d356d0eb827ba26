import type { Session } from "../../kernel/player.ts";
import type { Question } from "../../kernel/question.ts";
import { onAbort } from "../calling/clock.ts";
import { Failure } from "../calling/failure.ts";
import type { AgentSpec } from "../spec.ts";
import type { Agent } from "./agent.ts";

/** How long an agent is given to hear that a session is over. */
const END_TIMEOUT_MS = 5000;

/** Keeps one agent's sessions true to what it has really seen. */
export class AgentSessions {
  /** For each open session, how many restarts the agent had had when it began. */
  readonly #begun = new Map<string, number | undefined>();
  readonly #endings = new Set<Promise<void>>();
  /** Hears why an agent could not be told of an end, which costs no result and so stops nothing. */
  onEndFailure: (error: unknown) => void = () => {};

  constructor(
    private readonly agent: Agent,
    private readonly spec: AgentSpec,
  ) {}

  /** Makes one request. If a stateful agent may have half seen it, the next begins a new session. */
  async ask(question: Question, session: Session, signal: AbortSignal): Promise<string> {
    const { history, ...entered } = this.#enter(session);
    const asked = { ...this.#withSystem(question), ...entered };
    const distrust = () => {
      if (this.spec.stateful) session.end();
    };
    const unwatch = onAbort(signal, distrust);
    try {
      return await this.agent.ask(
        history ? { ...asked, history: history.map((past) => this.#withSystem(past)) } : asked,
        signal,
      );
    } catch (error) {
      // A rate limit shows that the question was not read, so the session stands, unless its history must be sent again.
      const isUnread = error instanceof Failure && error.kind === "rate-limit";
      if (!signal.aborted && (!isUnread || history)) distrust();
      throw history && error instanceof Failure ? error.with({ withHistory: true }) : error;
    } finally {
      unwatch();
    }
  }

  end(session: string): void {
    const isKnown = this.#begun.get(session) === this.agent.restarts?.();
    this.#begun.delete(session);
    if (!isKnown || !this.agent.end) return;
    const controller = new AbortController();
    const timer = setTimeout(
      () => controller.abort(new Error(`no reply within ${END_TIMEOUT_MS / 1000} s`)),
      END_TIMEOUT_MS,
    );
    const late = new Promise((_, reject) => onAbort(controller.signal, () => reject(controller.signal.reason)));
    const ending: Promise<void> = Promise.race([this.agent.end(session, controller.signal), late])
      .then(() => {}, this.onEndFailure)
      .finally(() => {
        clearTimeout(timer);
        this.#endings.delete(ending);
      });
    this.#endings.add(ending);
  }

  async idle(): Promise<void> {
    await Promise.all(this.#endings);
  }

  #enter(session: Session): ReturnType<Session["enter"]> {
    const entered = session.enter();
    const restarts = this.agent.restarts?.();
    if (!this.#begun.has(entered.session)) this.#begun.set(entered.session, restarts);
    if (this.#begun.get(entered.session) === restarts) return entered;
    session.end();
    return this.#enter(session);
  }

  /** A question has no field for system text, so it leads the prompt. */
  #withSystem<Asked extends { readonly prompt: string }>(asked: Asked): Asked {
    const { system } = this.spec;
    return system ? { ...asked, prompt: `${system}\n\n${asked.prompt}` } : asked;
  }
}
