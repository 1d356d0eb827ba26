import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Part, plotted, type Reading } from "../../../src/report/charts/drawing.ts";
import { nearest, placed, stepped } from "./readings.ts";

const NONE = -1;

interface PlotProps {
  readonly title: string;
  readonly part: Part;
  readonly width: number;
}

/**
 * A chart's picture, which is one stop for the Tab key. A mouse, a tap or an arrow key shows a value. A click, Enter or
 * the link beside a tapped value opens the transcripts behind it.
 */
export function Plot({ title, part, width }: PlotProps) {
  const picture = useRef<HTMLDivElement>(null);
  const [readings, setReadings] = useState<readonly Required<Reading>[]>([]);
  const [index, setIndex] = useState(NONE);
  const press = useRef<PointerEvent | undefined>(undefined);
  const [byMouse, setByMouse] = useState(false);
  const reading = readings[index];

  useLayoutEffect(() => {
    if (width === 0) return;
    const options = part.options(width);
    const plot = plotted({ width, ...options });
    for (const link of plot.querySelectorAll("a")) link.setAttribute("tabindex", "-1");
    // The browser would show these on top of the reading.
    for (const tooltip of plot.querySelectorAll("title")) tooltip.remove();
    picture.current?.replaceChildren(plot);
    setReadings(placed(options.readings, plot));
  }, [part, width]);

  const near = ({ clientX, clientY }: MouseEvent) => {
    const { left = 0, top = 0 } = picture.current?.getBoundingClientRect() ?? {};
    return nearest(readings, clientX - left, clientY - top);
  };
  const show = (next = NONE, mouse = false) => {
    setIndex(next);
    setByMouse(mouse);
  };
  const open = (href?: string) => href && location.assign(href);
  const onClick = (event: MouseEvent) => {
    const isOnLink = event.target instanceof Element && event.target.closest("a");
    if (press.current && press.current.pointerType !== "mouse" && event.detail > 0) {
      event.preventDefault();
      const found = near(press.current);
      show(found[(found.indexOf(index) + 1) % found.length]);
    } else if (!isOnLink) open(readings[near(event)[0] ?? NONE]?.href);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.altKey || event.metaKey || event.target !== event.currentTarget) return;
    if (event.key === "Enter") return open(reading?.href);
    if (event.key === "Escape") return show();
    const next = stepped(readings, index, event.key);
    if (next === undefined) return;
    event.preventDefault();
    show(next);
  };

  return (
    <div
      class="plot"
      role="application"
      aria-roledescription="chart"
      aria-label={`${title}. The arrow keys read its values, and Enter opens their transcripts.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys for itself.
      tabIndex={0}
      onKeyDown={onKeyDown}
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && show(Math.max(index, 0))}
      onFocusOut={({ currentTarget, relatedTarget }) =>
        (relatedTarget instanceof Node && currentTarget.contains(relatedTarget)) || show()
      }
    >
      <div
        ref={picture}
        aria-hidden="true"
        onClick={onClick}
        onPointerDown={(event) => {
          press.current = event;
        }}
        onPointerMove={(event) => event.pointerType === "mouse" && show(near(event)[0], true)}
        onPointerLeave={() => byMouse && show()}
      />
      <div aria-live="polite">{reading && <Readout {...{ reading, width }} linked={!byMouse} />}</div>
    </div>
  );
}

/** It slides along itself as its point moves across, and so never leaves the chart. */
function Readout({
  reading: { title, href, x, y },
  width,
  linked,
}: {
  reading: Reading;
  width: number;
  linked: boolean;
}) {
  return (
    <>
      <span class="ring" style={{ left: `${x}px`, top: `${y}px` }} />
      <p class="readout" style={{ left: `${x}px`, top: `${y}px`, translate: `${(-100 * x) / width}% -100%` }}>
        {title}
        {linked && href && (
          <a href={href} tabIndex={-1}>
            Read the transcripts →
          </a>
        )}
      </p>
    </>
  );
}
