/** Finds the value that a pointer or a key asks for. */

import type * as Plot from "@observablehq/plot";
import { highest } from "../../../src/kernel/collections.ts";
import type { Reading } from "../../../src/report/charts/drawing.ts";

/** In pixels. */
const FARTHEST = 40;

/** The same readings, in pixels. */
export function placed(readings: readonly Reading[], plot: Plot.Plot): Required<Reading>[] {
  const [across, down] = [plot.scale("x"), plot.scale("y")];
  return readings.map(({ title, href = "", row, x, y, reach: [from, to] = [x, x] }) => ({
    ...{ title, href, row, x: across?.apply(x), y: down?.apply(y) },
    reach: [across?.apply(from), across?.apply(to)],
  }));
}

/** Those nearest to a place: several, where points lie on top of each other. */
export function nearest(readings: readonly Required<Reading>[], x: number, y: number): number[] {
  const distances = readings.map(({ reach: [from, to], ...reading }) =>
    Math.hypot(Math.max(from - x, x - to, 0), reading.y - y),
  );
  const least = distances.reduce((a, b) => Math.min(a, b), FARTHEST);
  return distances.flatMap((distance, index) => (distance === least ? index : []));
}

/** Left and right go through the values in order, and up and down from row to row. Undefined for any other key. */
export function stepped(readings: readonly Reading[], index: number, key: string): number | undefined {
  const { row = 0, x = 0 } = readings[index] ?? {};
  const within = (to = row) => {
    const found = highest(readings, (reading) => (reading.row === to ? -Math.abs(reading.x - x) : -Infinity));
    return found && readings.indexOf(found);
  };
  switch (key) {
    case "ArrowLeft":
      return Math.max(index - 1, 0);
    case "ArrowRight":
      return Math.min(index + 1, readings.length - 1);
    case "ArrowUp":
      return within(readings.findLast((reading) => reading.row < row)?.row);
    case "ArrowDown":
      return within(readings.find((reading) => reading.row > row)?.row);
    case "Home":
      return 0;
    case "End":
      return readings.length - 1;
  }
}
