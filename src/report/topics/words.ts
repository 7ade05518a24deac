import type { Claim } from "../../analyze/types.ts";
import type { SourceId } from "../../catalogue/probes.ts";
import { compact, unique } from "../../util/text.ts";
import type { Box } from "../box.ts";
import type { Block, Span } from "../document.ts";
import type { Falsy, Reading } from "./topic.ts";

// Helpers for the sentences of a topic. Falsy parts are dropped, so a line that does not apply needs no `if`:
//   prose(hostname && say`It calls itself ${code(hostname)}.`, cpuCount && `It has ${cpuCount} CPUs.`)

export type Sentence = string | readonly Span[] | Falsy;

/** A template tag for a sentence that contains `code` spans. A falsy part is left out. */
export function say(texts: TemplateStringsArray, ...parts: (Sentence | Span)[]): Span[] {
  return texts.flatMap((text, i) => compact([text, ...[parts[i]].flat()]));
}

/** Marks text from the box, such as a name or a path, to be set as code. */
export function code(text: string | number | undefined): Span {
  return { code: String(text ?? "?") };
}

/** Joins the items as "a, b and c". Those after the first `max` become "more", since the list may have been cut. */
export function listed(items: readonly (Span | readonly Span[])[], max = 5): Span[] {
  const shown = items.length > max ? [...items.slice(0, max), "more"] : items;
  const separator = (i: number): string => (i === shown.length - 1 ? " and " : ", ");
  return shown.flatMap((item, i) => [i ? separator(i) : "", ...[item].flat()]);
}

/** Like `listed`, for names that are set as code. Duplicates are dropped. */
export function codes(texts: readonly (string | undefined)[], max = 5): Span[] {
  return listed(unique(compact(texts)).map(code), max);
}

/** Like `codes`, for a cell of a table. */
export function few(texts: readonly (string | Falsy)[], max = 2): string {
  const all = unique(compact(texts));
  return all.slice(0, max).join(", ") + (all.length > max ? " and more" : "");
}

export function sentences(...given: Sentence[]): Span[] {
  return compact(given)
    .filter(({ length }) => length)
    .flatMap((sentence, i) => [i ? " " : "", ...[sentence].flat()]);
}

/** Joins the sentences that are not falsy into a paragraph. Undefined if there is none. */
export function prose(...given: Sentence[]): Block | undefined {
  const text = sentences(...given);
  return text.length ? { type: "paragraph", text } : undefined;
}

/** The adverb for the confidence of the weakest claim, with its trailing space. */
export function hedge(...claims: Pick<Claim, "confidence">[]): string {
  if (claims.some(({ confidence }) => confidence === "low")) return "possibly ";
  return claims.some(({ confidence }) => confidence === "medium") ? "probably " : "";
}

/** The reading of a probe that showed nothing because its source was not read. */
export function notSeen({ sources, origin }: Box, id: SourceId): Reading {
  const status = sources[id]?.status;
  if (status === "denied") return ["Not seen", "You may not read it"];
  if (status === "masked" || status === "timeout") return ["Not seen", "It could not be read"];
  return origin === "transcript" || origin === "reconstruction" ? ["Not shown", ""] : ["Not seen", ""];
}
