/** Draws what a row of a transcript holds. Every text reaches the page through `visible`, as text. */

import type { ComponentChildren } from "preact";
import type { Content, Row } from "../../../src/kernel/page/transcript.ts";
import { figure, seatName } from "../../../src/kernel/wording.ts";
import { Badge, Folded, Terms } from "../components/layout.tsx";
import { trialLink } from "../route.ts";
import { occupantName } from "../study.ts";
import { type Game, playerAt } from "./game.ts";
import { isChosen, isInSight, type Lens, sees } from "./lens.ts";
import { Highlighted, plainText, visible } from "./text.tsx";

export interface Place {
  readonly game: Game;
  readonly round: number;
  readonly lens: Lens;
  readonly row?: Row;
}

const isList = (content: Content): content is readonly Content[] => Array.isArray(content);

/** Which of its two faces a piece shows. */
function faceOf(piece: Extract<Content, { seenBy: unknown } | { inSight: unknown }>, lens: Lens): Content {
  return ("seenBy" in piece ? sees(lens, piece.seenBy) : isInSight(lens, piece.inSight)) ? piece.show : piece.otherwise;
}

export function draw(content: Content, place: Place): ComponentChildren {
  const { lens, row } = place;
  const inner = (part: Content) => draw(part, place);
  if (typeof content === "number") return figure(content);
  if (!content) return null;
  if (typeof content !== "object") return visible(String(content));
  if (isList(content)) return content.map(inner);
  if ("seenBy" in content || "inSight" in content) return inner(faceOf(content, lens));
  if ("strong" in content) return <b>{inner(content.strong)}</b>;
  if ("muted" in content) return <span class="muted">{inner(content.muted)}</span>;
  if ("line" in content) return <div>{inner(content.line)}</div>;
  if ("badge" in content) return [" ", <Badge tone={content.tone}>{inner(content.badge)}</Badge>, " "];
  if ("fields" in content) return <Fields of={content.fields} phrase={lens.phrase} />;
  if ("words" in content) {
    const { words, privateTo } = content;
    if (privateTo !== undefined && !sees(lens, [privateTo])) return null;
    return (
      <p class={privateTo === undefined ? "words" : "words aside"}>
        {typeof words === "string" ? <Highlighted text={words} phrase={lens.phrase} /> : inner(words)}
      </p>
    );
  }
  if ("fold" in content) {
    return (
      <Folded
        look="plain"
        name={`${content.fold} ${row?.seats ?? ""}`}
        summary={inner(content.fold)}
        opens={row !== undefined && isChosen(row, lens)}
      >
        {inner(content.show)}
      </Folded>
    );
  }
  return "seat" in content && <Seat {...place} seat={content.seat} />;
}

/** What a table's cell is sorted by: the first thing that it shows. */
export function sortKey(content: Content, lens: Lens): string | number | undefined {
  if (typeof content === "string" || typeof content === "number") return content;
  if (!content) return undefined;
  if ("seenBy" in content || "inSight" in content) return sortKey(faceOf(content, lens), lens);
  return Object.values(content)
    .map((part) => sortKey(part, lens))
    .find((key) => key !== undefined);
}

/** It links to the seat's own part of the round. A seat's view stays one, and does not say who plays the others. */
function Seat({ game, round, lens, seat }: Place & { seat: number }) {
  const { condition, trial } = game;
  const player = playerAt(game, seat, round);
  const view = lens.viewer === undefined ? undefined : "seat";
  return (
    <span class="seat">
      <a href={trialLink({ condition: condition.id, trial }, { round, seat, view })}>{seatName(seat)}</a>
      {sees(lens, [seat]) && (
        <span class="model"> {player === undefined ? "joined in play" : occupantName(condition, player)}</span>
      )}
    </span>
  );
}

function Fields({ of, phrase }: { of: object; phrase?: string }) {
  const terms = Object.entries(of).map(
    ([name, value]) => [visible(name), <Highlighted key={name} text={plainText(value)} phrase={phrase} />] as const,
  );
  return <Terms look="fields" terms={terms} />;
}
