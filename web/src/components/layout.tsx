import type { ComponentChildren } from "preact";
import { keyFor, useQuery } from "../route.ts";

interface SectionProps {
  readonly title: ComponentChildren;
  readonly note?: ComponentChildren;
  readonly controls?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Section({ title, note, controls, children }: SectionProps) {
  return (
    <section class="section">
      <header>
        <h2>{title}</h2>
        {controls && <div class="controls">{controls}</div>}
      </header>
      {note && <p class="note">{note}</p>}
      {children}
    </section>
  );
}

interface FoldedProps {
  /** Tells it from others of its view, in the address. */
  readonly name: string;
  readonly summary: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Folded({ name, summary, children }: FoldedProps) {
  const [open, setOpen] = useQuery(keyFor("open", name));
  return (
    <details class="folded" open={!!open} onToggle={({ currentTarget }) => setOpen(currentTarget.open ? 1 : undefined)}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

export function Notice({ children }: { children: ComponentChildren }) {
  return <p class="notice">{children}</p>;
}

export function Waiting({ error }: { error?: string }) {
  return (
    <p class={error ? "notice" : "waiting"} role="status">
      {error ?? "Loading…"}
    </p>
  );
}

/** A word that gives a state. Its colour only repeats what it says. */
export function Badge({ tone = "plain", children }: { tone?: "good" | "bad" | "plain"; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
