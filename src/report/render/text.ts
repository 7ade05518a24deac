import type { Block, Document, Quote } from "../document.ts";
import { visible } from "./escape.ts";

export type Style = "title" | "claim" | "aside" | "warning";
export type Paint = (style: Style, text: string) => string;

/** Lays out cells that are already wrapped to fit. */
export interface Grid {
  /** The columns that it takes up itself. */
  overhead: (columns: number) => number;
  draw: (rows: string[][][], widths: number[]) => string[];
}

export interface Look {
  paint?: Paint;
  grid?: Grid;
}

const WIDTH = 80;
const GAP = 2;
/** With more, each column would be a few letters wide. */
const MOST_COLUMNS = 4;
/** Never less than a terminal would use: whatever could be a wide character counts as two. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u1100-\ud7ff\ue000-\uffff]/g)?.length ?? 0);
}

function wrap(text: string, width: number): string[] {
  const shown = visible(text);
  if (!shown.startsWith(" ") && widthOf(shown) <= width) return [shown];
  const isNarrow = widthOf(shown) === shown.length;
  const lines = [""];
  for (let word of shown.split(" ")) {
    const last = lines.length - 1;
    const joined = lines[last] ? `${lines[last]} ${word}` : word;
    if ((isNarrow ? joined.length : widthOf(joined)) <= width) {
      lines[last] = joined;
      continue;
    }
    if (!lines[last]) lines.pop();
    while (word.length > width || widthOf(word) > width) {
      let end = width;
      while (widthOf(word.slice(0, end)) > width || /^[\udc00-\udfff]/.test(word.slice(end, end + 1))) end--;
      lines.push(word.slice(0, end));
      word = word.slice(end);
    }
    lines.push(word);
  }
  return lines;
}

/** Columns with no rules. cli-table3 would take longer over a report's tables than the whole scan does. */
const OPEN_GRID: Grid = {
  overhead: (columns) => GAP * (columns - 1),
  draw: (rows, widths) =>
    rows.flatMap((cells) =>
      Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) =>
        cells.map(({ [line]: text = "" }, i) => text + " ".repeat((widths[i] ?? 0) - widthOf(text) + GAP)).join(""),
      ),
    ),
};

function hanging(lead: string, text: string): string[] {
  return wrap(text, WIDTH - lead.length).map((line, i) => (i ? " ".repeat(lead.length) : lead) + line);
}

/** Narrow columns get what they need, and the wide ones share the rest. */
function columnWidths(rows: readonly string[][], grid: Grid): number[] {
  const needs = (rows[0] ?? []).map((_, i) =>
    rows.reduce((most, row) => Math.max(most, widthOf(visible(row[i] ?? ""))), 2),
  );
  let room = WIDTH - grid.overhead(needs.length);
  const widths = [...needs];
  [...needs.keys()]
    .sort((a, b) => (needs[a] ?? 0) - (needs[b] ?? 0))
    .forEach((column, done) => {
      widths[column] = Math.min(needs[column] ?? 0, Math.floor(room / (needs.length - done)));
      room -= widths[column];
    });
  return widths;
}

function table({ header, rows, marked }: Block & { type: "table" }, { paint, grid }: Required<Look>): string[] {
  const body = rows.map(([first = "", ...rest], i) => [marked?.[i] ? `* ${first}` : first, ...rest]);
  if (header.length > MOST_COLUMNS) {
    return body.flatMap(([first = "", ...rest]) => [
      ...wrap(first, WIDTH).map((line) => paint("claim", line)),
      ...rest.flatMap((text, i) => hanging("  ", `${header[i + 1]}: ${text}`)),
    ]);
  }
  const all = header.some(Boolean) ? [header, ...body] : body;
  const widths = columnWidths(all, grid);
  const cells = all.map((row) => row.map((text, i) => wrap(text, widths[i] ?? WIDTH)));
  const lines = grid.draw(cells, widths);
  return all[0] === header && grid === OPEN_GRID
    ? lines.map((line, i) => (i ? line : paint("aside", line.trimEnd())))
    : lines;
}

function quote({ says, saw, tag, stance }: Quote): string[] {
  return hanging(
    stance === "for" ? "  + " : "  - ",
    `${stance === "for" ? "" : "Against: "}${says}${saw ? `: ${saw}` : ""} [${tag}]`,
  );
}

function block(item: Block, look: Required<Look>): string[] {
  switch (item.type) {
    case "paragraph":
      return wrap(item.text, WIDTH).map((line) => (item.tone ? look.paint(item.tone, line) : line));
    case "list":
      return item.items.flatMap((text) => hanging("- ", text));
    case "table":
      return table(item, look);
    case "evidence":
      return [...wrap(item.title, WIDTH), ...item.quotes.filter(({ isDetail }) => !isDetail).flatMap(quote)];
    case "commands":
      // Not wrapped, so that they can be pasted.
      return item.commands.map((command) => `  ${visible(command)}`);
    default:
      // Pictures and raw output are for the long formats.
      return [];
  }
}

export function renderText(
  { sections }: Document,
  { paint = (_style, text) => text, grid = OPEN_GRID }: Look = {},
): string {
  const parts = sections.flatMap(({ title, blocks }) => {
    const shown = blocks
      .filter(({ isDetail }) => !isDetail)
      .map((item) =>
        block(item, { paint, grid })
          .map((line) => line.trimEnd())
          .join("\n"),
      );
    const body = shown.filter(Boolean).join("\n\n");
    const heading = title
      ? wrap(title, WIDTH)
          .map((line) => `${paint("title", line)}\n`)
          .join("")
      : "";
    return body ? heading + body : [];
  });
  return `${parts.join("\n\n")}\n`;
}
