import { afterPrompt } from "./commands.ts";

/** A line of the input without the quoting and remarks that were put around it. */
export interface Line {
  /** The first and last of the input's lines that it was made of, from 1. */
  from: number;
  to: number;
  text: string;
  /** As it stood, for its width and its indentation. */
  raw: string;
}

export type OutputLine = Line & { isProse?: boolean; isElision?: boolean };

/** Quoting, and the gutter of an agent's display. */
const MARGIN = /^\s*(?:> ?)*\s*(?:[└⎿] {1,3}(?![─-]))?/;
/** The start of a comment, such as ` # note` or ` <- note`. In `uname -r # => 6.1.0` the arrow introduces output. */
const REMARK = /\s(?:#|\/\/|←|<-+|<=+)\s(?!→|=>)/;
export const MAX_JOINED = 100;

export function toLine(raw: string, from: number, to = from): Line {
  const text = raw
    .replace(MARGIN, "")
    .trim()
    .replace(/^\*\*([^*]+)\*\*$/, "$1");
  // The # of a root prompt does not start a comment.
  const start = text.length - (afterPrompt(text)?.length ?? text.length);
  const remark = text.slice(start).search(REMARK);
  return { from, to, raw, text: (remark < 0 ? text : text.slice(0, start + remark)).trim() };
}

/** Takes off quoting and remarks, and rejoins the lines that a backslash broke. */
export function cleanLines(rawLines: readonly string[]): Line[] {
  const lines: Line[] = [];
  for (const [i, raw] of rawLines.entries()) {
    const line = toLine(raw, i + 1);
    const previous = lines.at(-1);
    if (previous?.text.endsWith(" \\") && previous.to - previous.from < MAX_JOINED) {
      previous.text = previous.text.slice(0, -1) + line.text;
      previous.to = line.to;
    } else {
      lines.push(line);
    }
  }
  return lines;
}
