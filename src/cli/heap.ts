/** How the command has V8 collect garbage while trials play. The library leaves that to the program that uses it. */

import { setFlagsFromString } from "node:v8";

/** A run's young heap is small, so sweeping it on several threads takes more CPU time and is no quicker. */
export function sweepOnOneThread(): void {
  setFlagsFromString("--no-parallel-scavenge");
}

/** V8 would let the heap grow to four times what is in use. A step that goes by batch has all its calls in memory. */
export function limitHeapGrowth({ isBatched }: { isBatched: boolean }): void {
  setFlagsFromString(`--heap-growing-percent=${isBatched ? 40 : 200}`);
}
