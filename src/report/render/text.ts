import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { type Block, type Document, type Quote, spansOf, type Text } from "../document.ts";
import { consoleLines, escapeInvisible } from "./escape.ts";
import { drawTable } from "./text-table.ts";

type Style = "title" | "claim" | "aside" | "warning";
export type Paint = (style: Style, text: string) => string;

const WIDTH = 80;
/** A table with more columns is printed as a list, since each column would be only a few letters wide. */
const MAX_COLUMNS = 4;

function wrap(text: string, width: number): string[] {
  const shown = escapeInvisible(text).trim();
  return stringWidth(shown) <= width ? [shown] : wrapAnsi(shown, width, { hard: true }).split("\n");
}

function plain(text: Text): string {
  return spansOf(text)
    .map((span) => (typeof span === "string" ? span : span.code))
    .join("");
}

function hanging(lead: string, text: string): string[] {
  return wrap(text, WIDTH - lead.length).map((line, i) => (i ? " ".repeat(lead.length) : lead) + line);
}

function table({ header, rows, marked, isRuled }: Block & { type: "table" }, paint: Paint): string[] {
  const body = rows.map(([first = "", ...rest], i) => [marked?.[i] ? `* ${first}` : first, ...rest]);
  const hasHeader = header.some(Boolean);
  if (!body.length && !hasHeader) return [];
  if (header.length > MAX_COLUMNS) {
    return body.flatMap(([first = "", ...rest]) => [
      ...wrap(first, WIDTH).map((line) => paint("claim", line)),
      ...rest.flatMap((text, i) => hanging("  ", `${header[i + 1]}: ${text}`)),
    ]);
  }
  const lines = drawTable(hasHeader ? [header, ...body] : body, WIDTH, isRuled);
  return lines.map((line, i) => (i === 0 && hasHeader ? paint("aside", line) : line));
}

function quote({ says, saw, tag, stance }: Quote): string[] {
  return hanging(
    stance === "for" ? "  + " : "  - ",
    `${stance === "for" ? "" : "Against: "}${says}${saw ? `: ${saw}` : ""} [${tag}]`,
  );
}

function block(item: Block, paint: Paint): string[] {
  switch (item.type) {
    case "paragraph":
      return wrap(plain(item.text), WIDTH).map((line) => (item.tone ? paint(item.tone, line) : line));
    case "list":
      return item.items.flatMap((text) => hanging("- ", plain(text)));
    case "table":
      return table(item, paint);
    case "evidence":
      return [...wrap(item.title, WIDTH), ...item.quotes.flatMap(quote)];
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

export function renderText({ sections }: Document, paint: Paint = (_style, text) => text): string {
  const parts = sections.flatMap(({ title, blocks }) => {
    const shown = blocks.map((item) =>
      block(item, paint)
        .map((line) => line.trimEnd())
        .join("\n"),
    );
    const body = shown.filter(Boolean).join("\n\n");
    const heading = title ? wrap(title, WIDTH).map((line) => `${paint("title", line)}\n`) : [];
    return body ? heading.join("") + body : [];
  });
  return `${parts.join("\n\n")}\n`;
}
