import Table from "cli-table3";
import tableUtils from "cli-table3/src/utils.js";
import stringWidth from "string-width";
import { splitWords } from "../../util/text.ts";
import type { Frame } from "../document.ts";
import { escapeInvisible } from "./escape.ts";

// No cell is ever cut here. cli-table3 would still shorten each cell for a debug message, once for each of its lines
// and a character at a time, which takes minutes on a long cell.
tableUtils.truncate = (text) => text;

const OUTER_EDGES = ["top", "bottom"]
  .flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`])
  .concat("left", "left-mid", "right", "right-mid");
const NO_FRAME = Object.fromEntries(OUTER_EDGES.map((edge) => [edge, ""]));

const GAPS = { plain: "  ", ruled: " | ", box: " │ " };
const BOX_EDGES_WIDTH = 4;
/** A column narrower than this would have one word on each line. */
const MIN_WRAPPED_WIDTH = 14;

function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, stringWidth(text)), 2);
}

/** Each column gets room for its longest word, and the wide ones share the rest. Undefined if there is too little. */
function columnWidths(rows: readonly string[][], available: number): number[] | undefined {
  const columns = (rows[0] ?? []).map((_, i) => rows.map((row) => row[i] ?? ""));
  const needs = columns.map(widest);
  const sum = (widths: readonly number[]): number => widths.reduce((total, width) => total + width, 0);
  if (sum(needs) <= available) return needs;
  const least = columns.map((cells) => widest(cells.flatMap(splitWords)));
  const widthsAt = (share: number): number[] => needs.map((need, i) => Math.max(least[i] ?? 0, Math.min(need, share)));
  if (sum(widthsAt(MIN_WRAPPED_WIDTH)) > available) return undefined;
  let share = MIN_WRAPPED_WIDTH;
  while (sum(widthsAt(share + 1)) <= available) share++;
  return widthsAt(share);
}

function frameChars(frame: Frame | undefined, gap: string): Table.TableConstructorOptions["chars"] {
  if (frame === "box") return {};
  return { ...NO_FRAME, middle: gap, mid: frame ? "-" : "", "mid-mid": frame ? gap : "" };
}

/** The lines of a table that fits the width. Undefined if it cannot fit without cutting a word. */
export function drawTable(rows: readonly string[][], width: number, frame?: Frame): string[] | undefined {
  // cli-table3 takes every kind of space for one column, and would make a line with a wide one too long.
  const cells = rows.map((row) => row.map((text) => escapeInvisible(text).replace(/\s/g, " ").trim()));
  const gap = GAPS[frame ?? "plain"];
  const padding = frame === "box" ? 1 : 0;
  const widths = columnWidths(cells, width - gap.length * ((rows[0]?.length ?? 1) - 1) - padding * BOX_EDGES_WIDTH);
  if (!widths) return undefined;
  const table = new Table({
    colWidths: widths.map((each) => each + 2 * padding),
    chars: frameChars(frame, gap),
    style: { head: [], border: [], "padding-left": padding, "padding-right": padding, compact: frame === "box" },
    head: frame === "box" ? cells.shift() : [],
  });
  const fitted = (text: string, i: number): Table.Cell =>
    stringWidth(text) > (widths[i] ?? 0) ? { content: text, wordWrap: true } : text;
  for (const row of cells) table.push(row.map(fitted));
  return table.toString().split("\n");
}
