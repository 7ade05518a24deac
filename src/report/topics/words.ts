import type { Claim } from "../../analyze/types.ts";
import { compact, unique } from "../../util/text.ts";
import type { Block, Span } from "../document.ts";
import type { Report } from "../types.ts";

type Part = string | Span | readonly Span[] | undefined | false | 0;

/** A sentence with names set as code. A part that does not apply is left out. */
export function say(texts: TemplateStringsArray, ...parts: Part[]): Span[] {
  return texts.flatMap((text, i) => compact([text, ...[parts[i]].flat()]));
}

export function code(text: string | number | undefined): Span {
  return { code: String(text ?? "?") };
}

/** "a, b and c", of names or phrases. */
export function listed(items: readonly (Span | readonly Span[])[], most = 5): Span[] {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.flatMap((item, i) => [i === 0 ? "" : i === shown.length - 1 ? " and " : ", ", ...[item].flat()]);
}

export function codes(texts: readonly (string | undefined)[], most = 5): Span[] {
  return listed(unique(compact(texts)).map(code), most);
}

/** A paragraph of the sentences that apply. */
export function prose(...sentences: Part[]): Block | undefined {
  const spans = compact(sentences).flatMap((sentence, i) => [i ? " " : "", ...[sentence].flat()]);
  return spans.length ? { type: "paragraph", text: spans } : undefined;
}

export function hedge({ confidence }: Claim): string {
  return { high: "", medium: "probably ", low: "possibly " }[confidence];
}

const TOPICS: NonNullable<Claim["reported"]> = {
  durable: "what lasts in ",
  lifecycle: "the lifecycle of ",
  model: "the model's traffic in ",
  inbound: "traffic into ",
};

/** What others say of a row, which nothing in the box can confirm. */
export function hearsay({ verdict }: Report, row: keyof NonNullable<Claim["reported"]>): string | undefined {
  const platform = verdict.platforms.findLast(({ reported }) => reported?.[row]);
  return (
    platform &&
    `Others report this of ${TOPICS[row] ?? ""}${platform.name}, and it was not checked here: ${platform.reported?.[row]}.`
  );
}
