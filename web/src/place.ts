/** Where the reader is in each view. The browser cannot keep that, because a view is drawn after its data loads. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { recall, remember } from "./memory.ts";
import type { Route } from "./route.ts";

/** How long a view may go on growing towards the place that the reader left. */
const RESTORE_FOR_MS = 3000;
const READER_ACTS = ["wheel", "pointerdown", "keydown", "hashchange"];

/**
 * Starts each new view at its top, with the focus on the element that takes the returned ref. Back, Forward and a
 * reload return to where the reader was.
 */
export function usePlace(route: Route) {
  const place = route.parts.join("/");
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (place) main.current?.focus({ preventScroll: true });
  }, [place]);
  useLayoutEffect(followHistory, []);
  return main;
}

function followHistory(): void {
  history.scrollRestoration = "manual";
  let entry = enter();
  const leave = () => remember("sessionStorage", entry, String(scrollY));
  addEventListener("pagehide", leave);
  addEventListener("hashchange", () => {
    if (history.state === entry) return;
    leave();
    entry = enter();
  });
}

/** Names the present entry of the history, or returns to its place if it has been left before. */
function enter(): string {
  if (!history.state) history.replaceState(`scroll.${Math.random()}`, "");
  const top = recall("sessionStorage", history.state);
  if (top) restore(Number(top));
  return history.state;
}

function restore(top: number): void {
  const observer = new ResizeObserver(() => scrollTo(0, top));
  observer.observe(document.body);
  const stop = () => {
    observer.disconnect();
    for (const act of READER_ACTS) removeEventListener(act, stop);
  };
  for (const act of READER_ACTS) addEventListener(act, stop);
  setTimeout(stop, RESTORE_FOR_MS);
}
