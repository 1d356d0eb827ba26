import { useEffect } from "preact/hooks";
import { capitalised } from "../../../src/kernel/format.ts";
import { paths, type RunStatus, type StudyEntry } from "../../../src/report/resources.ts";
import { trialsText } from "../../../src/store/status/progress.ts";
import { useResource } from "../resource.ts";
import { AwaitedBatches } from "./batches.tsx";
import { Figures } from "./figures.tsx";
import { type Words, wordsFor } from "./words.ts";
import "./status.css";

const EVERY_MS = 1000;

const NOT_CONNECTED: Words = {
  headline: "Not connected",
  advice: "The state of the run is unknown until “cheaptalk view” answers at this address again.",
};

interface LiveStatusProps {
  readonly studies: readonly StudyEntry[];
  /** The name of the study on the page. */
  readonly open?: string;
  /** Hears the state in a word, each time that it changes. */
  onState(word: string | undefined): void;
}

/** What the run is doing now. It keeps its own state, so that a tick redraws nothing else. */
export function LiveStatus({ studies, open, onState }: LiveStatusProps) {
  const { value, error } = useResource<RunStatus>(paths.status, true, EVERY_MS);
  const status = error ? undefined : value;
  const words = error ? NOT_CONNECTED : status && wordsFor(status);
  const word = status ? capitalised(status.state) : words?.headline;
  useEffect(() => onState(word), [word]);

  return (
    <section class="run-status" data-state={error ? "unknown" : status?.state} aria-label="State of the run">
      <div class="run-status-line">
        <strong role="status">{words?.headline}</strong>
        {status && <Figures status={status} studies={studies} open={open} />}
      </div>
      {status && (
        <progress
          aria-label={trialsText(status.progress)}
          hidden={status.state === "finished"}
          max={status.progress.trialsPlanned || 1}
          value={status.progress.trialsDone}
        />
      )}
      {status?.message && <p class="run-status-message">{status.message}</p>}
      {words?.advice && <p>{words.advice}</p>}
      {status?.command && <Resuming {...status.command} raise={"cause" in status && status.cause === "budget"} />}
      {status?.progress.batches && <AwaitedBatches batches={status.progress.batches} />}
      {status?.since && <p class="muted">Last heard from on {new Date(status.since).toLocaleString()}.</p>}
    </section>
  );
}

function Resuming({ text, folder, raise }: { text: string; folder: string; raise: boolean }) {
  return (
    <p>
      To go on from the stored answers, run this in {folder}
      {raise && ", with a higher --budget"}: <code>{text}</code>
    </p>
  );
}
