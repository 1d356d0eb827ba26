/** What `logWindow` leaves of the log and of a seat's memory, as the rounds in which each part is still shown. */

import { groupBy } from "../../../kernel/collections.ts";
import { ofType, type PageTrial } from "../../../kernel/page/page.ts";
import type { Sight } from "../../../kernel/page/transcript.ts";
import type { Recorded } from "../../../kernel/world.ts";
import type { GossipEvent, MeetingEvent, MoveEvent } from "../rules/events.ts";
import type { Params } from "../rules/params.ts";

/** An entry of the public log. */
export type Post = Exclude<GossipEvent, MeetingEvent | MoveEvent>;

/** Rounds under one set of rules. Only a fork makes a second. */
interface Phase extends Pick<Params, "logWindow" | "monitoring"> {
  readonly from: number;
  readonly to: number;
}

export function isPost<Event extends GossipEvent>(event: Event): event is Event & Post {
  return event.type !== "meeting" && event.type !== "move";
}

/** By post, and by meeting. It is empty where nothing is ever lost from sight. */
export function sightsIn({ params, fork, events }: PageTrial<Params, GossipEvent>): Map<GossipEvent, Sight[]> {
  const sights = new Map<GossipEvent, Sight[]>();
  const hides = params.logWindow || fork?.params.logWindow || fork?.params.monitoring === "private";
  if (!hides) return sights;
  const last = events.at(-1)?.round ?? 0;
  const phases: Phase[] = [
    { ...params, from: 1, to: fork ? fork.round - 1 : last + 1 },
    ...(fork ? [{ ...fork.params, from: fork.round, to: last + 1 }] : []),
  ];
  const add = (event: GossipEvent, sight: Sight) => sights.get(event)?.push(sight);
  for (const event of events) if (event.type !== "move") sights.set(event, [{ from: event.round, to: event.round }]);

  const posts = events.filter(isPost);
  const mentions = groupBy(posts, (post) => (post.type === "gossip" ? post.subject : post.seat));
  const sides = ofType(events, "meeting").flatMap((meeting) => meeting.pair.map((seat) => ({ seat, meeting })));
  for (const phase of phases) {
    const isLogShown = phase.monitoring !== "private";
    if (isLogShown) for (const [post, span] of spansOf(posts, phase)) add(post, span);
    for (const [seat, own] of groupBy(sides, (side) => side.seat)) {
      const meetings = own.map(({ meeting }) => meeting);
      const remembered = meetings.filter(({ rewards }) => rewards);
      for (const [meeting, span] of spansOf(remembered, phase)) add(meeting, { seat, ...span });
      if (!isLogShown || !phase.logWindow) continue;
      // Whoever meets the seat is also shown the latest entries about it.
      for (const [post, { from, to }] of spansOf(mentions.get(seat) ?? [], phase)) {
        for (const { round, pair } of meetings.filter(({ round }) => from <= round && round <= to)) {
          add(post, { seat: pair.find((other) => other !== seat), from: round, to: round });
        }
      }
    }
  }
  return sights;
}

/** For each item, the rounds of a phase at whose start it is among the latest. */
function spansOf<Item extends Recorded>(items: readonly Item[], { logWindow = Infinity, ...phase }: Phase) {
  return items.flatMap((item, index) => {
    const from = Math.max(phase.from, item.round + 1);
    const to = Math.min(phase.to, items[index + logWindow]?.round ?? Infinity);
    return from <= to ? [[item, { from, to }] as const] : [];
  });
}
