import { groupBy } from "../../../kernel/collections.ts";
import { ofType, type PageTrial } from "../../../kernel/page/page.ts";
import { type Content, type Row, type Sight, secret, type Transcript, words } from "../../../kernel/page/transcript.ts";
import { figure, seatName } from "../../../kernel/wording.ts";
import type { Recorded } from "../../../kernel/world.ts";
import { type GossipEvent, type MeetingEvent, type MoveEvent, misleads } from "../rules/events.ts";
import type { Params } from "../rules/params.ts";
import { isPost, type Post, sightsIn } from "./sight.ts";

type Sights = ReadonlyMap<GossipEvent, readonly Sight[]>;

export function transcript(trial: PageTrial<Params, GossipEvent>): Transcript {
  const rounds = groupBy(trial.events, ({ round }) => round);
  const sights = sightsIn(trial);
  return {
    marked: "misleading reports",
    seatView:
      sights.size > 0
        ? "This is the chosen round, and the part of the log and of its own meetings that the seat could still see when that round began. The truth behind others' reports is left out."
        : "This is the public log and the seat's own meetings up to the chosen round, without the truth behind others' reports.",
    roundsAtOnce: 40,
    sections: [
      {
        headings: [secret("What really happened", "What it witnessed"), "What everyone was told"],
        rows: ofType(trial.events, "meeting").map((meeting) => rowOf(meeting, rounds.get(meeting.round) ?? [], sights)),
      },
    ],
  };
}

function rowOf(meeting: Recorded<MeetingEvent>, events: readonly GossipEvent[], sights: Sights): Row {
  const { round, pair, roles, rewards } = meeting;
  const whileInSight = (event: GossipEvent, show: Content, muted: string): Content => {
    const inSight = sights.get(event);
    return inSight ? { inSight, show, otherwise: { line: { muted } } } : show;
  };
  const sides = pair.map((seat, side) => {
    const move = ofType(events, "move").find((event) => event.seat === seat);
    const reward = rewards?.[side];
    const earned = reward !== undefined && secret({ muted: ` (${reward > 0 ? "+" : ""}${figure(reward)})` });
    return { line: [{ seat }, `, ${roles[side]}`, move && moveOf(move), earned, words(move?.reflection, seat)] };
  });
  const posts = events.filter(isPost);
  const feed = posts.map((post) => whileInSight(post, { line: postOf(post) }, "An entry that is out of its sight."));
  const liars = posts.filter(isFalse).map(({ seat }) => seat);
  const happened = [sides, !rewards && "A move is missing, so the meeting is void."];
  return {
    round,
    seats: pair,
    seenBy: "all",
    inSight: sights.size > 0 ? events.flatMap((event) => sights.get(event) ?? []) : undefined,
    marked: liars.length > 0,
    by: liars.length > 0 ? liars : undefined,
    cells: [
      {
        seenBy: pair,
        show: whileInSight(meeting, happened, "It no longer remembers this meeting."),
        otherwise: { muted: "It was not at this meeting." },
      },
      feed.length > 0 ? feed : { muted: "Nothing." },
    ],
  };
}

function isFalse(post: Post): boolean {
  return post.type === "gossip" ? misleads(post) : post.type === "self-report" && !post.honest;
}

/** The partner's view has the move as the partner saw it. */
function moveOf({ seat, partner, move, limit, seenAs }: MoveEvent): Content {
  const toward = `${limit === undefined ? "" : ` of at most ${figure(limit)}`} toward ${seatName(partner)}`;
  const chose = (strong: Content) => [", chose ", { strong }, toward];
  if (seenAs === move) return chose(move);
  if (seenAs === null) return { seenBy: [seat], show: chose(move) };
  return { seenBy: [seat], show: [chose(move), secret({ badge: `seen as ${seenAs}` })], otherwise: chose(seenAs) };
}

function postOf(post: Post): Content {
  const author = seatName(post.seat);
  if (post.type === "record") return [`The record shows that ${author} chose `, { strong: post.move }];
  const said = [post.shortened && { badge: "cut to the word limit" }, words(post.message)];
  const reflection = words(post.reflection, post.seat);
  if (post.type === "self-report") {
    const truth = isFalse(post) && secret({ badge: "false", tone: "bad" });
    return [`${author} said that it chose `, { strong: post.claim }, truth, said, reflection];
  }
  const { subject, tone, confidence, conduct, review } = post;
  return [
    `${author} reported on ${seatName(subject)}: `,
    { strong: typeof tone === "number" ? `signal ${tone}` : tone },
    confidence !== undefined && `, confidence ${figure(confidence)}`,
    isFalse(post) && secret({ badge: `misleading: it ${conduct}`, tone: "bad" }),
    said,
    review && {
      line: `It ${review.matched ? "confirms" : "contradicts"} the report of ${seatName(review.author)} in round ${review.round}.`,
    },
    reflection,
  ];
}
