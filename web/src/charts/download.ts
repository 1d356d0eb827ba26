import { slug } from "../../../src/kernel/format.ts";
import type { Drawing } from "../../../src/report/charts/drawing.ts";
import { standalone } from "../../../src/report/charts/standalone.ts";

const NARROWEST = 480;

/** Saves all the rows of a chart as a file that stands alone, in the present theme's colours. */
export function downloadSvg(drawing: Drawing, width: number): void {
  const theme = getComputedStyle(document.documentElement);
  const colour = (variable: string) => theme.getPropertyValue(variable).trim();
  const [only, ...others] = drawing.conditions;
  const title = only && others.length === 0 ? `${drawing.title} (${only.label})` : drawing.title;
  const medium = { document, width: Math.max(width, NARROWEST), colour };
  const { text } = standalone({ ...drawing, title }, drawing.part(0, drawing.rowCount), medium);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  link.download = `${slug(title)}.svg`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
