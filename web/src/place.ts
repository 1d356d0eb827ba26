/** Where the reader is in each view. The browser cannot keep that, because a view is drawn after its data loads. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { recall, remember } from "./memory.ts";
import type { Route } from "./route.ts";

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
  // This comes before `hashchange`, so the view that is being left is still on the page.
  addEventListener("popstate", () => {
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

/** Holds a place while the view grows around it, until the reader scrolls or acts. */
function restore(top: number): void {
  let held = { top: scrollY, height: Number.NaN };
  const observer = new ResizeObserver(() => {
    scrollTo(0, top);
    held = { top: scrollY, height: document.body.offsetHeight };
  });
  observer.observe(document.body);
  const done = new AbortController();
  const stop = () => {
    observer.disconnect();
    done.abort();
  };
  const isMoved = () => document.body.offsetHeight === held.height && scrollY !== held.top;
  addEventListener("scroll", () => isMoved() && stop(), { signal: done.signal });
  for (const act of ["popstate", "pointerdown", "keydown"]) addEventListener(act, stop, { signal: done.signal });
}
