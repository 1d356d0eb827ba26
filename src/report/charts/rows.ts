import * as Plot from "@observablehq/plot";

export interface RowLabel {
  readonly title: string;
  readonly note?: string;
}

const TITLE_CHARACTER = 7.2;
const NOTE_CHARACTER = 6;
const AXIS = 38;
/** Between the longest label and the plot, with room for a dot at the start of the axis. */
const GUTTER = 24;

/**
 * Lays out labelled rows, on a y scale in pixels. Labels stand to the left where they fit, and otherwise above their
 * rows, so that a model's long name stays whole on a phone.
 * @param body The height of what is drawn in each row.
 * @param reserved The width that the rows' bodies need.
 */
export function rowLayout(rows: readonly RowLabel[], width: number, body: number, reserved: number) {
  const needed = Math.max(
    ...rows.map(({ title, note = "" }) => Math.max(title.length * TITLE_CHARACTER, note.length * NOTE_CHARACTER)),
  );
  const beside = needed + GUTTER <= width - reserved;
  const noted = rows.some(({ note }) => note);
  const label = noted ? 32 : 18;
  const pitch = beside ? Math.max(body, label) + 10 : body + label + 10;
  const inner = rows.length * pitch;
  const middle = (row: number) => row * pitch + (beside ? pitch / 2 : label + 5 + body / 2);
  const top = (row: number) => row * pitch + (beside ? (pitch - label) / 2 : 3) + 9;
  const marginLeft = beside ? needed + GUTTER : 12;
  const text = (field: keyof RowLabel, fontSize: number, down: number, more: Plot.TextOptions) =>
    Plot.text(rows, {
      y: (_, row) => top(row) + down,
      text: (row: RowLabel) => row[field]?.replace(/\s+/g, " "),
      frameAnchor: "left",
      dx: -marginLeft,
      fontSize,
      lineWidth: width / fontSize,
      textOverflow: "ellipsis-middle",
      ...more,
    });

  return {
    beside,
    middle,
    options: {
      height: inner + AXIS + 4,
      marginTop: 4,
      marginBottom: AXIS,
      marginLeft,
      y: { domain: [inner, 0], axis: null },
    } satisfies Plot.PlotOptions,
    labels: [text("title", 13, 0, {}), text("note", 11, 15, { fill: "var(--muted)" })],
  };
}

/** A row's labels in one line. */
export function rowName({ title, note }: RowLabel): string {
  return note ? `${title} (${note})` : title;
}
