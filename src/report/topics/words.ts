import type { Claim } from "../../analyze/types.ts";
import { compact, unique } from "../../util/text.ts";
import type { Block, Span } from "../document.ts";
import type { Report } from "../types.ts";

// Helpers for the sentences of a topic. Falsy parts are dropped, so a line that does not apply needs no `if`:
//   prose(hostname && say`It calls itself ${code(hostname)}.`, cpuCount && `It has ${cpuCount} CPUs.`)

type Part = string | Span | readonly Span[] | undefined | false | 0;

const ROW_PHRASES: NonNullable<Claim["reported"]> = {
  durable: "what lasts in ",
  lifecycle: "the lifecycle of ",
  model: "the model's traffic in ",
  inbound: "traffic into ",
};

/** A template tag for a sentence that contains `code` spans. A falsy part is left out. */
export function say(texts: TemplateStringsArray, ...parts: Part[]): Span[] {
  return texts.flatMap((text, i) => compact([text, ...[parts[i]].flat()]));
}

/** Marks text from the box, such as a name or a path, to be set as code. */
export function code(text: string | number | undefined): Span {
  return { code: String(text ?? "?") };
}

/** Joins the items as "a, b and c". Those after the first `max` become "2 more". */
export function listed(items: readonly (Span | readonly Span[])[], max = 5): Span[] {
  const shown = items.length > max ? [...items.slice(0, max), `${items.length - max} more`] : items;
  return shown.flatMap((item, i) => [i === 0 ? "" : i === shown.length - 1 ? " and " : ", ", ...[item].flat()]);
}

/** Like `listed`, for names that are set as code. Duplicates are dropped. */
export function codes(texts: readonly (string | undefined)[], max = 5): Span[] {
  return listed(unique(compact(texts)).map(code), max);
}

/** Joins the sentences that are not falsy into a paragraph. Undefined if there is none. */
export function prose(...sentences: Part[]): Block | undefined {
  const spans = compact(sentences).flatMap((sentence, i) => [i ? " " : "", ...[sentence].flat()]);
  return spans.length ? { type: "paragraph", text: spans } : undefined;
}

/** The adverb for a claim's confidence, with its trailing space. */
export function hedge({ confidence }: Claim): string {
  return { high: "", medium: "probably ", low: "possibly " }[confidence];
}

/** A sentence on what the catalogue reports of the platform for this row, which a scan cannot confirm. */
export function reportedByOthers({ verdict }: Report, row: keyof NonNullable<Claim["reported"]>): string | undefined {
  const platform = verdict.platforms.findLast(({ reported }) => reported?.[row]);
  return (
    platform &&
    `Others report this of ${ROW_PHRASES[row] ?? ""}${platform.name}, and it was not checked here: ${platform.reported?.[row]}.`
  );
}
