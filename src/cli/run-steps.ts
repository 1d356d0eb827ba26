/** What a user may do next with a run. */

import { labelOf } from "../store/backend.ts";
import type { Step } from "./next-steps.ts";

/** A run's location for a command: without its password, and not to be taken for a flag. */
export function runWord(location: string): string {
  return location.startsWith("-") ? `./${location}` : labelOf(location);
}

export const resultsStep = (location: string): Step => ["Its findings", ["results", runWord(location)]];
export const reportStep = (location: string): Step => ["A page to share", ["report", runWord(location)]];
export const viewStep = (location: string): Step => ["Charts, transcripts", ["view", runWord(location)]];
