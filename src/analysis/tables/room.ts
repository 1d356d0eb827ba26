import type { Block } from "./document.ts";
import { heightOf } from "./terminal.ts";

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

  /** Says whether the blocks fit, after `gap` blank lines and with `spare` lines left over, and if so takes the lines. */
  take(blocks: readonly Block[], { gap = 0, spare = 0 } = {}): boolean {
    const height = gap + heightOf(blocks, this.width);
    if (height + spare > this.#left) return false;
    this.skip(height);
    return true;
  }
}
