import { count } from "../../../src/kernel/format.ts";
import { type BatchRecord, waitingFor } from "../../../src/store/batches/record.ts";

/** What the run is waiting for. The counts are as the provider last gave them to the run. */
export function AwaitedBatches({ batches }: { batches: readonly BatchRecord[] }) {
  return (
    <details>
      <summary>{waitingFor(batches)}</summary>
      {batches.map(({ id, model, providerId, sentAt, calls, callsDone }) => (
        <p key={id}>
          {model}: {count(callsDone)} of {count(calls)} calls, sent {new Date(sentAt).toLocaleString()},{" "}
          {providerId === undefined ? "not yet confirmed" : <code>{providerId}</code>}
        </p>
      ))}
    </details>
  );
}
