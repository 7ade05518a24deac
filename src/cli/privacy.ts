import type { Catalogue } from "../catalogue/types.ts";
import type { Anonymizer } from "../privacy/anonymize.ts";
import { type PrivacyOptions, replacesNames } from "../privacy/choices.ts";
import { count } from "../util/text.ts";
import { printMessage } from "./messages.ts";

/** Undefined if the output keeps its real names. The code that replaces them is then not loaded. */
export async function anonymizerFor(
  options: PrivacyOptions,
  format: string,
  catalogue: Catalogue,
): Promise<Anonymizer | undefined> {
  if (!replacesNames(options, format)) return undefined;
  return new (await import("../privacy/anonymize.ts")).Anonymizer(catalogue, options);
}

/** Gives the stand-ins and not the names, since standard error often ends in a public log. */
export function sayWhatWasReplaced(anonymizer: Anonymizer | undefined, { anonymize }: PrivacyOptions): void {
  const standIns = [...(anonymizer?.standIns.values() ?? [])];
  if (!standIns.length) return;
  const examples = new Map(standIns.map((standIn) => [standIn.replace(/[\d.:].*/, ""), standIn] as const).reverse());
  const shown = [...examples.values()].sort().reverse().slice(0, 6).join(", ");
  const all = anonymize ? "" : ", and --keep-names all";
  printMessage(
    `replaced ${count(standIns.length, "private name")} (${shown}). --keep NAME restores one${all}; --hide NAME replaces one more`,
  );
}
