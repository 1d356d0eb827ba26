import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { range } from "../../../src/kernel/numbers.ts";
import type { Drawing } from "../../../src/report/charts/drawing.ts";
import type { Key } from "../../../src/report/charts/palette.ts";
import { useFirst } from "../components/controls.tsx";
import { Evidence } from "../components/evidence.tsx";
import { useWidth } from "../width.ts";
import { downloadSvg } from "./download.ts";
import { Plot } from "./plot.tsx";

interface ChartProps {
  readonly drawing: Drawing;
  readonly controls?: ComponentChildren;
  readonly children?: ComponentChildren;
}

export function Chart({ drawing, controls, children }: ChartProps) {
  const { title, note, legend } = drawing;
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const [{ length: rows }, more] = useFirst(range(drawing.rowCount), 12, `chart ${title}`);
  const part = useMemo(() => drawing.part(0, rows), [drawing, rows]);

  return (
    <figure class={drawing.wide ? "chart wide" : "chart"}>
      <header>
        <h3>{title}</h3>
        {controls && <div class="controls">{controls}</div>}
      </header>
      {note && <p class="note">{note}</p>}
      {legend.length > 0 && <Legend keys={legend} />}
      <div ref={frame}>
        <Plot {...{ title, part, width }} />
      </div>
      {more}
      {children}
      <figcaption>
        <span>
          {part.caption} {!drawing.isOneGame && <Evidence conditions={drawing.conditions} />}
        </span>
        <button
          type="button"
          class="quiet"
          aria-label={`Download SVG: ${title}`}
          onClick={() => downloadSvg(drawing, width)}
        >
          ↓ SVG
        </button>
      </figcaption>
    </figure>
  );
}

function Legend({ keys }: { keys: readonly Key[] }) {
  return (
    <ul class="legend">
      {keys.map(({ label, colour, glyph }) => (
        <li key={label}>
          <span aria-hidden="true" style={{ color: colour }}>
            {glyph}
          </span>
          {label}
        </li>
      ))}
    </ul>
  );
}
