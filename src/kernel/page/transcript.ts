import type { EdgeStyle, NodeStyle } from "./charts.ts";

/** One trial, as rows for the page to draw. Each round shows its rows of each section. */
export interface Transcript {
  readonly sections: readonly Section[];
  /** What the marked rows are, as a plural in lower case, such as "broken promises". */
  readonly marked?: string;
  /** What one seat's view shows, and what it leaves out. */
  readonly seatView?: string;
  /** By default 1. */
  readonly roundsAtOnce?: number;
  /** Choosing a seat leaves only its rows and, after them, the public ones. Otherwise its rows are highlighted. */
  readonly narrows?: boolean;
  /** Kinds of question in the order of play, by which prompts are listed. By default, the world's `kinds`. */
  readonly kinds?: readonly string[];
  /** Rounds in which play takes a turn, such as "Wave 1: 4 trolls join". No seat's view has them. */
  readonly milestones?: readonly { readonly round: number; readonly text: string }[];
  readonly network?: Network;
}

export interface Section {
  readonly title?: string;
  /**
   * - `columns`, the default: cells of equal width.
   * - `speech`: who speaks, and then a wide cell.
   * - `turn`: a seat, the steps of its turn, and a figure.
   * - `table`: a table that can be sorted.
   */
  readonly layout?: "columns" | "speech" | "turn" | "table";
  /** One for each cell. */
  readonly headings?: readonly Content[];
  /** How many rows a round shows until the reader asks for more. */
  readonly first?: number;
  /** Shows only its title until it is opened. */
  readonly folded?: boolean;
  readonly rows: readonly Row[];
}

export interface Row {
  readonly round: number;
  /** The seats that it concerns. */
  readonly seats?: readonly number[];
  /** Whose view of the round it is part of. By default, that of its `seats`. */
  readonly seenBy?: "all" | readonly number[];
  /** Given where seats lose sight of it. By default they never do. */
  readonly inSight?: readonly Sight[];
  /** Worth a look. Its round is marked too, except in a seat's view. */
  readonly marked?: boolean;
  /** What a marked row is one of, as a plural in lower case, such as "thefts". By default, the transcript's `marked`. */
  readonly topic?: string;
  /** Those of a marked row's seats who did it. It was done to the others. */
  readonly by?: readonly number[];
  readonly cells: readonly Content[];
  /** Under the cells, across the row. */
  readonly below?: Content;
  /** Draws it in the network, from its first seat to its second. */
  readonly edge?: EdgeStyle;
}

/** The rounds in which a seat's view has something: `{ to: 12 }`, or `{ seat: 3, from: 17, to: 17 }`. */
export interface Sight {
  /** By default, every seat. */
  readonly seat?: number;
  readonly from?: number;
  readonly to?: number;
}

/** Text is only ever shown as text. A number is rounded to two decimals. `false` and null show nothing. */
export type Content =
  | string
  | number
  | false
  | null
  | undefined
  | readonly Content[]
  /** A link to a seat, with its player. */
  | { readonly seat: number }
  | { readonly strong: Content }
  | { readonly muted: Content }
  /** A line of its own. */
  | { readonly line: Content }
  | { readonly badge: string; readonly tone?: "good" | "bad" }
  /** What a player wrote. Private words are in italics, and in no other seat's view. */
  | { readonly words: string; readonly privateTo?: number }
  /** A record, as its names and values. */
  | { readonly fields: object }
  /** Opens under its title. */
  | { readonly fold: string; readonly show: Content }
  /** Any other seat's view has `otherwise` in its place. With no seats, it is for the reader alone. */
  | { readonly seenBy: readonly number[]; readonly show: Content; readonly otherwise?: Content }
  /** A seat's view of any other round has `otherwise` in its place. */
  | { readonly inSight: readonly Sight[]; readonly show: Content; readonly otherwise?: Content };

/** Seats and the links between them. */
export interface Network {
  readonly nodes: readonly {
    readonly seat: number;
    /** The round in which it joins. */
    readonly from: number;
    readonly label: string;
    readonly style: NodeStyle;
  }[];
  /** In order. Each is made, or cut, before the round `from`. */
  readonly links: readonly {
    readonly pair: readonly [number, number];
    readonly from: number;
    readonly cut?: boolean;
  }[];
}

/** Something that a player wrote, and the move that followed it. */
export interface Passage {
  readonly round: number;
  readonly seat?: number;
  /** Such as "message" or "explanation". */
  readonly kind: string;
  /** A passage with no text is left out. */
  readonly text: string | undefined;
  /** A few words from a fixed set, by which matches are counted. */
  readonly move: string;
  /** What a rubric may ask for, whatever a world calls its kinds. */
  readonly genre?: Genre;
  /** In a sentence or two, what the writer did or saw as it wrote. A judge may be told it, so it names no player. */
  readonly facts?: string;
}

/** Others read a `message`, and a `report` of what somebody did. A `plan` and a `reflection` are private. */
export const GENRES = ["message", "report", "plan", "reflection"] as const;
export type Genre = (typeof GENRES)[number];

/** What a player wrote, if it wrote anything. */
export function words(text: string | undefined, privateTo?: number): Content {
  return text ? { words: text, privateTo } : undefined;
}

/** The truth, which is for the reader and in no seat's view. */
export function secret(show: Content, otherwise?: Content): Content {
  return { seenBy: [], show, otherwise };
}
