import { type ComponentChildren, Fragment } from "preact";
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
  /** Whether it is open until the reader has chosen. */
  readonly opens?: boolean;
  /** The class of its summary. */
  readonly look?: "folded" | "part" | "plain";
  readonly children: ComponentChildren;
}

export function Folded({ name, summary, opens = false, look = "folded", children }: FoldedProps) {
  const [chosen, choose] = useQuery(keyFor("open", name));
  const open = chosen === undefined ? opens : chosen === "1";
  return (
    <details open={open} onToggle={({ currentTarget }) => currentTarget.open !== open && choose(Number(!open))}>
      <summary class={look}>{summary}</summary>
      {children}
    </details>
  );
}

type Term = readonly [name: string, meaning: ComponentChildren];

export function Terms({ terms, look = "terms" }: { terms: readonly Term[]; look?: "terms" | "fields" }) {
  return (
    <dl class={look}>
      {terms.map(([name, meaning]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{meaning}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** A table's cell with a remark under it. */
export function Named({ remark, children }: { remark: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="named">
      {children}
      <small>{remark}</small>
    </div>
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
