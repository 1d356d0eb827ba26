import { useLayoutEffect, useMemo } from "preact/hooks";
import { unique } from "../../../src/kernel/collections.ts";
import { capitalised, counted } from "../../../src/kernel/format.ts";
import { range } from "../../../src/kernel/numbers.ts";
import { listOf, seatName } from "../../../src/kernel/wording.ts";
import { Check, Menu, type Option, useFirst } from "../components/controls.tsx";
import { Badge, Notice } from "../components/layout.tsx";
import { changed, numberIn, type Route, setQuery } from "../route.ts";
import { occupantName } from "../study.ts";
import { Calls } from "./calls.tsx";
import { passagesOf } from "./find-passages.ts";
import { type Game, playerAt } from "./game.ts";
import { type Lens, type Marks, marksIn, passes, sees } from "./lens.ts";
import { RoundBody } from "./round-body.tsx";
import { RoundPicker, Stepper } from "./round-picker.tsx";

type Query = Route["query"];

/** What belongs to one round, and is left behind with it. */
const OF_ROUND = { call: undefined, passage: undefined };

export function viewerIn(query: Query): number | undefined {
  return query.view === "seat" ? numberIn(query.seat) : undefined;
}

/** One trial, through the lens that the address describes. */
export function Transcript({ game, query }: { game: Game; query: Query }) {
  const round = Math.max(1, Math.min(game.lastRound, numberIn(query.round) ?? game.condition.branch?.round ?? 1));
  const [seat, viewer] = [numberIn(query.seat), viewerIn(query)];
  const kinds = useMemo(() => marksIn(game, { seat, viewer }), [game, seat, viewer]);
  const chosen = kinds.find(({ key }) => key === query.marks);
  const counting = chosen ? [chosen] : kinds;
  const marked = unique(counting.flatMap(({ rounds }) => rounds)).sort((a, b) => a - b);
  const passage = useMemo(
    () => (query.passage ? passagesOf(game).get(round)?.[Number(query.passage)]?.text : undefined),
    [game, round, query.passage],
  );
  const markedOnly = viewer === undefined && query.only === "flagged";
  const lens = { round, seat, viewer, marks: chosen?.key, markedOnly, phrase: query.q, passage };
  const milestones = viewer === undefined ? (game.milestones ?? []) : [];
  const isFeed = (game.roundsAtOnce ?? 1) > 1;

  const turnTo = (number: number, sought = isFeed ? ".current" : undefined) => {
    setQuery({ ...OF_ROUND, round: number });
    if (sought) requestAnimationFrame(() => reveal(sought));
  };
  useLayoutEffect(() => {
    if (passage) reveal(".hit");
    else if (isFeed && round > 1 && !query.call) reveal(".current");
  }, []);

  return (
    <>
      <LensControls {...{ game, lens, kinds }} />
      {milestones.length > 0 && (
        <nav class="picker milestones" aria-label="Milestones">
          {milestones.map((milestone, index) => (
            <button key={index} type="button" onClick={() => turnTo(milestone.round)}>
              {milestone.text}, round {milestone.round}
            </button>
          ))}
        </nav>
      )}
      <RoundPicker
        {...{ round, last: game.lastRound, onChange: turnTo }}
        flag={(number) =>
          capitalised(listOf(counting.flatMap(({ label, rounds }) => (rounds.includes(number) ? label : []))))
        }
      >
        {marked.length > 0 && (
          <Stepper {...{ marked, round }} onChange={(number) => turnTo(number, ".current .flagged")} />
        )}
      </RoundPicker>
      {!game.finished && <Notice>This trial is unfinished, and counts in no figure yet.</Notice>}
      {viewer !== undefined && (
        <Notice>{game.seatView} The prompts below are exactly what a model in this seat was sent.</Notice>
      )}
      <Rounds {...{ game, lens, marked, milestones }} call={query.call} onTurn={(to) => turnTo(to, ".current")} />
    </>
  );
}

/** Scrolls to the first of these, unless it is in sight. */
function reveal(selector: string): void {
  const element = document.querySelector(selector);
  if (!element) return;
  const { top, bottom } = element.getBoundingClientRect();
  const covered = document.querySelector(".steps")?.getBoundingClientRect().height ?? 0;
  if (top < covered || bottom > innerHeight) element.scrollIntoView();
}

function LensControls({ game, lens, kinds }: { game: Game; lens: Lens; kinds: readonly Marks[] }) {
  const { round = 1, seat, viewer, markedOnly = false } = lens;
  const seats = range(Math.max(game.seats.length, (seat ?? 0) < 500 ? (seat ?? -1) + 1 : 0)).map((number): Option => {
    const player = sees(lens, [number]) && playerAt(game, number, round);
    return [String(number), `${seatName(number)}${player ? `: ${occupantName(game.condition, player)}` : ""}`];
  });
  const hasMarks = game.marked && viewer === undefined;
  return (
    <div class="controls toolbar">
      <Menu label="Seat" name="seat" none="Everyone" options={seats} clears={Object.keys(OF_ROUND)} />
      {seat !== undefined && (
        <Check
          label={`As ${seatName(seat)} saw it`}
          checked={viewer !== undefined}
          onChange={(on) => setQuery({ view: on ? "seat" : "" })}
        />
      )}
      {kinds.length > 1 && (
        <Menu
          label="Mark"
          name="marks"
          none="All"
          options={kinds.map(({ key, label, rounds }) => [key, `${label} (${counted(rounds.length, "round")})`])}
        />
      )}
      {hasMarks && (
        <Check
          label="Only what is marked"
          checked={markedOnly}
          onChange={(on) => setQuery({ only: on ? "flagged" : "" })}
        />
      )}
      <small class="key">
        <i>Italics are private.</i> {hasMarks && keyTo(game, lens, kinds)}
      </small>
    </div>
  );
}

function keyTo(game: Game, { seat, marks }: Lens, kinds: readonly Marks[]): string {
  if (kinds.length > 0) {
    const all = seat === undefined ? game.marked : `${game.marked} that involve ${seatName(seat)}`;
    return `Marked: ${kinds.find(({ key }) => key === marks)?.label ?? all}.`;
  }
  return seat === undefined || marksIn(game, {}).length === 0
    ? `There are no ${game.marked}.`
    : `All the ${game.marked} are other seats'. Choose Everyone to mark them.`;
}

interface RoundsProps {
  readonly game: Game;
  readonly lens: Lens & { readonly round: number };
  readonly marked: readonly number[];
  readonly milestones: NonNullable<Game["milestones"]>;
  readonly call?: string;
  onTurn(round: number): void;
}

/** The chosen round with the others of its page. A seat's view of a feed has, in their place, those still in its sight. */
function Rounds({ game, lens, marked, milestones, call, onTurn }: RoundsProps) {
  const { roundsAtOnce = 1, lastRound, sections } = game;
  const { round, viewer, markedOnly } = lens;
  const inSight =
    viewer !== undefined && roundsAtOnce > 1 ? sections.flatMap(({ rows }) => rows.filter(passes(game, lens))) : [];
  const past = unique([round, ...inSight.map((row) => row.round)]).filter((number) => number <= round);
  past.sort((a, b) => b - a);
  const [latest, earlier] = useFirst(past, roundsAtOnce, "rounds", roundsAtOnce);
  const start = round - ((round - 1) % roundsAtOnce);
  const next = viewer === undefined ? start + roundsAtOnce : round + 1;
  const page = range(Math.min(next, lastRound + 1) - start).map((index) => start + index);
  const shown =
    viewer === undefined
      ? page.filter((number) => number === round || !markedOnly || marked.includes(number))
      : latest.toReversed();
  return (
    <>
      {earlier}
      {shown.map((number) => (
        <article key={number} class={number === round ? "round current" : "round"}>
          <header>
            <h3>Round {number}</h3>
            {milestones.map(
              (milestone, index) => milestone.round === number && <Badge key={index}>{milestone.text}</Badge>,
            )}
            {number !== round && <a href={changed({ ...OF_ROUND, round: number })}>Prompts and link</a>}
          </header>
          <RoundBody game={game} round={number} lens={lens} />
          {number === round && <Calls game={game} round={round} seat={lens.seat} open={call} />}
        </article>
      ))}
      {next <= lastRound && (
        <button type="button" class="more" onClick={() => onTurn(next)}>
          On to round {next} →
        </button>
      )}
    </>
  );
}
