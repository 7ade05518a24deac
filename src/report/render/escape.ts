import type { ConsoleBlock } from "../../sources/shared/shown.ts";

// Controls, direction overrides, invisible characters, line separators, lone surrogates and non-characters.
const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it escapes
  /[\x00-\x1f\x7f-\x9f\u00ad\u061c\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff\ud800-\udfff]/gu;

function codeOf(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Escapes every character that could move a cursor or reorder a line, since collected text is untrusted. */
export function escapeInvisible(text: string): string {
  return text.replace(INVISIBLE, codeOf);
}

/** For HTML and XML, in text and in attributes. */
export function escapeMarkup(text: string): string {
  return escapeInvisible(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** JSON that is as safe to print in a terminal as to parse. */
export function toJson(value: unknown, indent = 2): string {
  return JSON.stringify(value, undefined, indent).replace(INVISIBLE, (char) => (char === "\n" ? char : codeOf(char)));
}

export function consoleLines(shown: readonly ConsoleBlock[]): string[] {
  return shown.flatMap(({ command, lines }) => [`$ ${command}`, ...lines]).map(escapeInvisible);
}
