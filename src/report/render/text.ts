import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { compact } from "../../util/text.ts";
import { type Block, type Document, plainText, type Quote } from "../document.ts";
import { consoleLines, escapeInvisible } from "./escape.ts";
import { drawTable } from "./text-table.ts";

type Style = "title" | "claim" | "aside" | "warning";
export type Paint = (style: Style, text: string) => string;

/** Where text is shown. */
export interface Terminal {
  paint?: Paint;
  columns?: number;
}

const DEFAULT_COLUMNS = 80;
const MIN_COLUMNS = 30;
/** Longer lines are hard to read. */
const MAX_COLUMNS = 110;

type Screen = Required<Terminal>;

/** Breaks only between words. A word that is too long is left whole, so that it can be copied. */
function wrap(text: string, width: number): string[] {
  const shown = escapeInvisible(text).trim();
  return stringWidth(shown) <= width ? [shown] : wrapAnsi(shown, width).split("\n");
}

function hanging(lead: string, text: string, { columns }: Screen): string[] {
  return wrap(text, columns - lead.length).map((line, i) => (i ? " ".repeat(lead.length) : lead) + line);
}

/** For a table whose words do not fit side by side. */
function tableAsList(header: readonly string[], rows: readonly string[][], screen: Screen): string[] {
  return rows.flatMap(([first = "", ...rest]) => [
    ...(first ? wrap(first, screen.columns).map((line) => screen.paint("claim", line)) : []),
    ...rest.flatMap((text, i) => (text ? hanging("  ", compact([header[i + 1], text]).join(": "), screen) : [])),
  ]);
}

function table({ header, rows, marked, frame }: Block & { type: "table" }, screen: Screen): string[] {
  const body = rows.map(([first = "", ...rest], i) => [marked?.[i] ? `* ${first}` : first, ...rest]);
  const hasHeader = header.some(Boolean);
  if (!body.length && !hasHeader) return [];
  const lines = drawTable(hasHeader ? [header, ...body] : body, screen.columns, frame);
  if (!lines) return tableAsList(header, body, screen);
  return lines.map((line, i) => (i === 0 && hasHeader && frame !== "box" ? screen.paint("aside", line) : line));
}

function quote({ says, saw, tag, stance }: Quote, screen: Screen): string[] {
  return hanging(
    stance === "for" ? "  + " : "  - ",
    `${stance === "for" ? "" : "Against: "}${says}${saw ? `: ${saw}` : ""} [${tag}]`,
    screen,
  );
}

function block(item: Block, screen: Screen): string[] {
  const { paint, columns } = screen;
  switch (item.type) {
    case "paragraph":
      return wrap(plainText(item.text), columns).map((line) => (item.tone ? paint(item.tone, line) : line));
    case "list":
      return item.items.flatMap((text) => hanging("- ", plainText(text), screen));
    case "table":
      return table(item, screen);
    case "evidence":
      return [...wrap(item.title, columns), ...item.quotes.flatMap((each) => quote(each, screen))];
    case "commands":
      // Not wrapped, so that they can be pasted.
      return item.commands.map((command) => `  ${escapeInvisible(command)}`);
    case "terminal":
      return consoleLines(item.shown).map((line) => `  ${line}`);
    case "drawing":
      return item.lines.map((line) => `  ${escapeInvisible(line)}`);
    default:
      // Diagrams and links are for a page, and `explain` has the glossary.
      return [];
  }
}

export function renderText(
  { sections }: Document,
  { paint = (_style, text) => text, columns: given = DEFAULT_COLUMNS }: Terminal = {},
): string {
  const columns = Math.min(MAX_COLUMNS, Math.max(MIN_COLUMNS, given));
  const screen = { paint, columns };
  const parts = sections.flatMap(({ title, blocks }) => {
    const shown = blocks.map((item) =>
      block(item, screen)
        .map((line) => line.trimEnd())
        .join("\n"),
    );
    const body = shown.filter(Boolean).join("\n\n");
    const heading = title ? wrap(title, columns).map((line) => `${paint("title", line)}\n`) : [];
    return body ? heading.join("") + body : [];
  });
  return `${parts.join("\n\n")}\n`;
}
