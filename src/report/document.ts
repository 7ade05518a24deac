import type { ConsoleBlock } from "../sources/shared/shown.ts";

// The document model that every command builds and every format renders. Strings are plain text: renderers escape.

/** A piece of a sentence. A name from the box is set as code. */
export type Span = string | { code: string };
export type Text = string | readonly Span[];

export interface Quote {
  says: string;
  /** Collected text, set as code. */
  saw?: string;
  /** Such as "observed in dmi". */
  tag: string;
  stance: "for" | "against";
}

export interface StackDiagram {
  /** Outermost first. */
  layers: string[];
  actors: { role: "operator" | "harness" | "tenant"; label: string }[];
  disks: { label: string; isReadOnly: boolean }[];
  /** The way out: what traffic passes through, and the model at the end of it. */
  gateway?: string;
  model?: string;
  /** Whatever sends commands from beyond the box. */
  outside?: { label: string; channel: string };
}

export type Block =
  | { type: "paragraph"; text: Text; tone?: "claim" | "aside" | "warning" }
  | { type: "list"; items: Text[] }
  /** `isRuled` is for tall cells, which would run together in a terminal. */
  | { type: "table"; header: string[]; rows: string[][]; marked?: boolean[]; isRuled?: boolean }
  | { type: "terminal"; shown: ConsoleBlock[] }
  /** Text art such as a process tree, which must not look like the output of a command. */
  | { type: "drawing"; lines: string[] }
  | { type: "commands"; commands: string[] }
  | { type: "evidence"; title: string; quotes: Quote[] }
  | ({ type: "stack" } & StackDiagram)
  | { type: "timeline"; marks: { label: string; seconds: number }[] }
  | { type: "links"; links: { label: string; address: string }[] }
  | { type: "glossary"; terms: { term: string; text: string }[] };

export interface Section {
  title?: string;
  blocks: Block[];
}

export interface Document {
  title: string;
  /** A long page lists its sections. */
  hasContents?: boolean;
  sections: Section[];
}

export function paragraph(text: string, tone?: "claim" | "aside" | "warning"): Block {
  return { type: "paragraph", text, tone };
}

/** The header of a table whose rows are each a label and its value. */
export const NO_HEADER = ["", ""];

export function table(header: string[], rows: string[][]): Block & { type: "table" } {
  return { type: "table", header, rows };
}

export function spansOf(text: Text): readonly Span[] {
  return typeof text === "string" ? [text] : text;
}

function hasContent(block: Block): boolean {
  if (block.type === "table") return block.rows.length > 0;
  // Apart from a stack diagram, a block shows nothing if its list is empty.
  return block.type === "stack" || Object.values(block).every((value) => !Array.isArray(value) || value.length > 0);
}

/** Drops falsy and empty blocks, so that a block can be written as `condition && block`. */
export function section(title: string | undefined, blocks: readonly (Block | undefined | false | 0 | "")[]): Section {
  return { title, blocks: blocks.filter((block): block is Block => Boolean(block && hasContent(block))) };
}
