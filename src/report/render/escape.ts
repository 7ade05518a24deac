import type { ConsoleBlock } from "../../sources/shared/shown.ts";

const COMMENT_COLUMN = 60;

// Controls, direction overrides, invisible characters, line separators, lone surrogates and non-characters.
const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it escapes
  /[\x00-\x1f\x7f-\x9f\u00ad\u061c\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff\ud800-\udfff]/gu;

/** One character of `::error::`, `::add-mask ` or `##[error]`, which CI runners obey when they see them in a log. */
const WORKFLOW_COMMAND = /(?<![\w:.\]]):(?=:[a-z][a-z-]{1,30}(?:::| ))|\[(?<=##(?:vso)?\[)/gi;

function codeOf(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Escapes what could move a cursor, reorder a line or give a CI runner an order, since collected text is untrusted. */
export function escapeInvisible(text: string): string {
  return text.replace(INVISIBLE, codeOf).replace(WORKFLOW_COMMAND, codeOf);
}

/** For HTML and XML, in text and in attributes. */
export function escapeMarkup(text: string): string {
  return escapeInvisible(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** JSON that is as safe to print in a terminal as to parse. */
export function toJson(value: unknown, indent = 2): string {
  return JSON.stringify(value, undefined, indent)
    .replace(INVISIBLE, (char) => (char === "\n" ? char : codeOf(char)))
    .replace(WORKFLOW_COMMAND, codeOf);
}

/** The output of a block, with its comments lined up where the lines are short enough for that. */
export function commentedLines({ lines, comments = [] }: ConsoleBlock): [line: string, comment: string][] {
  const longest = Math.max(...lines.map((line, i) => (comments[i] && line.length < COMMENT_COLUMN ? line.length : 0)));
  return lines.map((line, i) => (comments[i] ? [line.padEnd(longest), `  # ${comments[i]}`] : [line, ""]));
}

export function consoleLines(shown: readonly ConsoleBlock[]): string[] {
  const linesOf = (block: ConsoleBlock): string[] => commentedLines(block).map((parts) => parts.join(""));
  return shown.flatMap((block) => [`$ ${block.command}`, ...linesOf(block)]).map(escapeInvisible);
}
