import { useLayoutEffect, useRef } from "preact/hooks";
import { count } from "../../../src/kernel/format.ts";
import type { Call } from "../../../src/kernel/journal.ts";
import { dollars, seatName } from "../../../src/kernel/wording.ts";
import { paths } from "../../../src/report/resources.ts";
import { Badge, Waiting } from "../components/layout.tsx";
import { useResource } from "../resource.ts";
import { changed, setQuery, trialLink } from "../route.ts";
import { occupantName } from "../study.ts";
import type { Game } from "./game.ts";
import { visible } from "./text.tsx";

interface CallsProps {
  readonly game: Game;
  readonly round: number;
  readonly seat?: number;
  /** The calls to show open, with commas between them. Each is `kind.seat.attempt`, or `kind.seat` for every try. */
  readonly open?: string;
}

export function questionId({ kind, seat }: Pick<Call, "kind" | "seat">): string {
  return `${encodeURIComponent(kind)}.${seat}`;
}

const callId = (call: Call) => `${questionId(call)}.${call.attempt}`;

/** The exact prompts and raw replies of a round. */
export function Calls(props: CallsProps) {
  const { game, round } = props;
  const { branch } = game.condition;
  return (
    <div class="calls">
      <h4>Prompts and raw replies</h4>
      {branch && round <= branch.round && (
        <p class="note">
          Up to the fork, the answers are those of{" "}
          <a href={trialLink({ condition: branch.parent, trial: branch.trial }, { round })}>the parent trial</a>.
        </p>
      )}
      {game.callRounds.includes(round) ? (
        <CallList {...props} />
      ) : (
        <p class="note">No model or agent was called in this round. A strategy follows its rule, and has no prompt.</p>
      )}
    </div>
  );
}

function CallList({ game, round, seat, open = "" }: CallsProps) {
  const path = paths.calls({ condition: game.condition.id, trial: game.trial }, round);
  const { value, error } = useResource<Call[]>(path, !game.finished && round === game.lastRound);
  const chosen = useRef("");
  const { kinds = [] } = game;
  const placeOf = ({ kind }: Call) => (kinds.includes(kind) ? kinds.indexOf(kind) : kinds.length);
  if (value === undefined) return <Waiting error={error} />;
  if (value === null) {
    return <p class="note">This file leaves them out, to stay small. “cheaptalk view” shows them from the run.</p>;
  }
  const calls = value
    .filter((call) => seat === undefined || call.seat === seat)
    .toSorted((a, b) => a.seat - b.seat || placeOf(a) - placeOf(b));
  if (calls.length === 0) return <p class="note">This seat made no call in this round.</p>;
  const asked = open.split(",");
  const opened = calls.filter((call) => asked.includes(callId(call)) || asked.includes(questionId(call)));
  const toggle = (call: Call) => {
    const next = calls.filter((each) => opened.includes(each) !== (each === call));
    chosen.current = next.map(callId).join(",");
    setQuery({ round, call: chosen.current });
  };
  return calls.map((call) => (
    <CallDetails
      key={callId(call)}
      {...{ game, call }}
      open={opened.includes(call)}
      isLinked={call === opened[0] && open !== chosen.current}
      onToggle={() => toggle(call)}
    />
  ));
}

interface DetailsProps {
  readonly game: Game;
  readonly call: Call;
  readonly open: boolean;
  /** Whether a link led to it, so that it must be brought into sight. */
  readonly isLinked: boolean;
  onToggle(): void;
}

function CallDetails({ game, call, open, isLinked, onToggle }: DetailsProps) {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (isLinked) details.current?.scrollIntoView();
  }, [isLinked]);
  const facts = [
    call.model && `served by ${call.model}${call.host ? ` at ${call.host}` : ""}`,
    `${count(call.inputTokens)} tokens in, ${count(call.outputTokens)} out`,
    call.costUsd !== null && dollars(call.costUsd),
    `${count(Math.round(call.latencyMs))} ms`,
    `finish: ${call.finish}`,
    `settings: ${JSON.stringify(call.settings)}`,
    ...call.warnings,
  ];
  return (
    <details ref={details} open={open} onToggle={(event) => event.currentTarget.open !== open && onToggle()}>
      <summary>
        {seatName(call.seat)}: <b>{call.kind}</b>
        {(call.attempt > 1 || "cause" in call.reading) && `, try ${call.attempt}`}{" "}
        <span class="model">{occupantName(game.condition, call.player)}</span>{" "}
        {"cause" in call.reading && <Badge tone="bad">{call.reading.cause}</Badge>}
      </summary>
      {open && (
        <>
          <div class="exchange">
            <div>
              <Exact title="System text" text={call.system} />
              <Exact title="Prompt" text={call.prompt} />
            </div>
            <div>
              <Exact title="Reasoning, which no seat is shown" text={call.reasoning} />
              <Exact title="Raw reply" text={call.reply} />
              {"answer" in call.reading ? (
                <Exact title="Read as" text={JSON.stringify(call.reading.answer, null, 2)} />
              ) : (
                <Exact title="Why it could not be used" text={call.reading.reason} />
              )}
            </div>
          </div>
          <p class="note">
            {visible(facts.filter(Boolean).join(" · "))} ·{" "}
            <a href={changed({ round: call.round, call: callId(call) })}>Link to this call</a>
          </p>
        </>
      )}
    </details>
  );
}

function Exact({ title, text }: { title: string; text?: string }) {
  if (text === undefined) return null;
  return (
    <>
      <h5>{title}</h5>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text scrolls, and a keyboard must reach it */}
      <pre tabIndex={0}>{visible(text)}</pre>
    </>
  );
}
