import { useLayoutEffect, useRef } from "preact/hooks";
import { useWidth } from "../width.ts";

/** In a frame narrower than this, wrapping a table's cells leaves them too thin to read. */
const PHONE = 480;
/** With more columns, a stacked row would fill a phone's screen, or hide the grid on a larger one. */
const MOST_STACKED = { narrow: 16, wide: 10 };

/**
 * Gives a table's frame the first `data-layout` in which the table fits: `plain`, then `tight`, which wraps its cells.
 * Failing those it is `stacked`, with a block for each row, or `pinned`, and scrolls past the names of its rows.
 */
export function useFit(columns: number) {
  const frame = useRef<HTMLDivElement>(null);
  useWidth(frame);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const isNarrow = element.clientWidth < PHONE;
    const last = columns > MOST_STACKED[isNarrow ? "narrow" : "wide"] ? "pinned" : "stacked";
    const { offsetHeight, scrollLeft } = element;
    // The frame keeps its height while layouts are tried, or the page would lose its place.
    element.style.minHeight = `${offsetHeight}px`;
    for (const layout of ["plain", ...(isNarrow ? [] : ["tight"]), last]) {
      element.dataset.layout = layout;
      if (element.scrollWidth <= element.clientWidth) break;
    }
    element.style.minHeight = "";
    element.scrollLeft = scrollLeft;
  });
  return frame;
}
