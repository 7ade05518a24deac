import Table from "cli-table3";
import tableUtils from "cli-table3/src/utils.js";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { escapeInvisible } from "./escape.ts";

// No cell is ever cut here. cli-table3 would still shorten each cell for a debug message, once for each of its lines
// and a character at a time, which takes minutes on a long cell.
tableUtils.truncate = (text) => text;

const OUTER_EDGES = ["top", "bottom"]
  .flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`])
  .concat("left", "left-mid", "right", "right-mid");
const NO_FRAME = Object.fromEntries(OUTER_EDGES.map((edge) => [edge, ""]));

/** Narrow columns get what they need, and the wide ones share the rest. */
function columnWidths(rows: readonly string[][], available: number): number[] {
  const needs = (rows[0] ?? []).map((_, i) => rows.reduce((most, row) => Math.max(most, stringWidth(row[i] ?? "")), 2));
  let room = available;
  const widths = [...needs];
  const narrowestFirst = [...needs.entries()].sort(([, a], [, b]) => a - b);
  for (const [done, [column, need]] of narrowestFirst.entries()) {
    widths[column] = Math.min(need, Math.floor(room / (needs.length - done)));
    room -= widths[column];
  }
  return widths;
}

/** cli-table3 wraps only between words, so a word wider than its column, such as a long path, is broken here. */
function breakLongWords(text: string, width: number): string {
  return text.replace(/\S+/g, (word) => (stringWidth(word) > width ? wrapAnsi(word, width, { hard: true }) : word));
}

function fittedCell(text: string, width: number): Table.Cell {
  return stringWidth(text) > width ? { content: breakLongWords(text, width), wordWrap: true } : text;
}

/** The lines of a table that fits the width. A ruled one has a line between its rows and between its columns. */
export function drawTable(rows: readonly string[][], width: number, isRuled = false): string[] {
  // cli-table3 takes every kind of space for one column, and would make a line with a wide one too long.
  const cells = rows.map((row) => row.map((text) => escapeInvisible(text).replace(/\s/g, " ").trim()));
  const separator = isRuled ? " | " : "  ";
  const colWidths = columnWidths(cells, width - separator.length * ((rows[0]?.length ?? 1) - 1));
  const table = new Table({
    colWidths,
    chars: { ...NO_FRAME, middle: separator, mid: isRuled ? "-" : "", "mid-mid": isRuled ? separator : "" },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  for (const row of cells) table.push(row.map((text, i) => fittedCell(text, colWidths[i] ?? width)));
  return table.toString().split("\n");
}
