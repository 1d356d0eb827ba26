import { useLayoutEffect, useRef } from "preact/hooks";
import type { Route } from "./route.ts";

/** Starts each new view at its top, with the focus on the element that takes the returned ref. */
export function usePlace(route: Route) {
  const place = route.parts.join("/");
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (place) main.current?.focus({ preventScroll: true });
  }, [place]);
  return main;
}
