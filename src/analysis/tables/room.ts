import type { Block } from "./document.ts";
import { heightOf } from "./terminal.ts";

interface Placing {
  /** The blank lines before them. */
  readonly gap?: number;
  /** The lines that they must leave. */
  readonly spare?: number;
  /** What they replace, whose lines were already taken. */
  readonly inPlaceOf?: readonly Block[];
}

/** The lines that are left of a screen, as blocks are chosen for it. */
export class Room {
  #left: number;

  constructor(
    readonly width: number,
    lines: number,
  ) {
    this.#left = lines;
  }

  get left(): number {
    return this.#left;
  }

  skip(lines: number): void {
    this.#left -= lines;
  }

  /** For what is printed whether it fits or not. */
  reserve(blocks: readonly Block[]): void {
    this.skip(heightOf(blocks, this.width));
  }

  /** Says whether the blocks fit, and if so takes their lines. */
  take(blocks: readonly Block[], { gap = 0, spare = 0, inPlaceOf = [] }: Placing = {}): boolean {
    const height = gap + heightOf(blocks, this.width) - heightOf(inPlaceOf, this.width);
    if (height + spare > this.#left) return false;
    this.skip(height);
    return true;
  }
}
