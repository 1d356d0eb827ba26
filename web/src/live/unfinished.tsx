import type { RunIndex } from "../../../src/report/resources.ts";
import { trialsText } from "../../../src/store/status/progress.ts";
import { AwaitedBatches } from "./batches.tsx";

/** A saved report knows only how the run stood when it was written. */
export function Unfinished({ index: { unfinished, batches } }: { index: RunIndex }) {
  if (!unfinished?.trialsPlanned) return null;
  return (
    <section class="run-status" data-state="unfinished" aria-label="State of the run">
      <p>
        <strong>Unfinished.</strong> When this report was saved, the run had played {trialsText(unfinished)}
        {unfinished.trialsDone === unfinished.trialsPlanned && ", and its lab had more to do"}. Its figures may change.
      </p>
      {batches && <AwaitedBatches batches={batches} />}
    </section>
  );
}
