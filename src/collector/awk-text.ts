import { glob } from "../util/glob.ts";
import { unique } from "../util/text.ts";
import type { AwkFunction } from "./generated/awk.ts";

const PIECE_LENGTH = 70;
/** One element of a pattern, as `glob` reads it: a set in brackets, or a character. */
const GLOB_ELEMENT = /\[.[^\]]*\]|./gsu;
const PRINTABLE = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i));
const MATCHES_NOTHING = "(.^)";

/** An awk string literal, split into short lines. A quote would end the shell's quoting, so it is escaped in octal. */
export function awkString(text: string): string {
  const pieces = text.match(new RegExp(`.{1,${PIECE_LENGTH}}(?:[ |]|$)|.{1,${PIECE_LENGTH}}`, "gs")) ?? [""];
  const octal = (char: string): string =>
    [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  const lines = pieces.map((piece) => `"${piece.replace(/[^ -~]|['"\\]/gu, octal)}"`);
  const isShort = lines.length === 1 && text.length <= PIECE_LENGTH / 2;
  return isShort ? (lines[0] as string) : `\\\n    ${lines.join(" \\\n    ")}`;
}

/** A call of an awk function. A list becomes one string of words. */
export function awkCall(name: AwkFunction, ...args: (string | readonly string[])[]): string {
  return `${name}(${args.map((arg) => awkString([arg].flat().join(" "))).join(", ")})`;
}

/** Awks differ over backslash escapes, so a special character is put in brackets where that is possible. */
function characterToRegex(char: string): string {
  if (/[.+*?$(){}|[]/.test(char)) return `[${char}]`;
  return /[\\^]/.test(char) ? `\\${char}` : char;
}

/** Awks differ over `^`, `]`, `\` and backward ranges in brackets, so a set is spelt out by what `glob` accepts. */
function setToRegex(set: string): string {
  const members = unique([...PRINTABLE, ...set]).filter((char) => glob(set, char));
  const plain = members.filter((char) => /[0-9A-Za-z]/.test(char)).join("");
  const others = members.filter((char) => !plain.includes(char)).map(characterToRegex);
  if (!others.length) return plain ? `[${plain}]` : MATCHES_NOTHING;
  return `(${[...(plain ? [`[${plain}]`] : []), ...others].join("|")})`;
}

function elementToRegex(element: string): string {
  if (element === "*") return ".*";
  if (element === "?") return ".";
  return element.length > 2 ? setToRegex(element) : characterToRegex(element);
}

/** Glob patterns as one POSIX extended regular expression, without anchors. */
export function globsToRegex(patterns: readonly string[]): string {
  return patterns.map((pattern) => pattern.replace(GLOB_ELEMENT, elementToRegex)).join("|");
}

/** An awk list with each needle split in two, so that a scan does not take the collector for a harness. */
export function hiddenFromSearch(needles: readonly string[]): string {
  return needles.map((needle, i) => `\\\n    "${i ? "," : ""}${needle.slice(0, 4)}" "${needle.slice(4)}"`).join(" ");
}
