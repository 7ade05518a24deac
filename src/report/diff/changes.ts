import type { Inspection } from "../../analyze/types.ts";
import type { Change } from "../../audit/changes.ts";
import { compact } from "../../util/text.ts";
import { INSPECTION_WORDS } from "../seal-words.ts";

/** A change as `diff` and `compare` print it. */
export function wordChange(change: Change): Change {
  if (change.aspect !== "seal") return change;
  const words = (list: string | undefined): string | undefined =>
    list
      ?.split(", ")
      .map((inspection) => INSPECTION_WORDS[inspection as Inspection])
      .join(", ");
  return { ...change, before: words(change.before), after: words(change.after) };
}

export function describeChange({ aspect, subject, kind, before, after }: Change): string {
  const lead = compact([aspect, subject]).join(" ");
  if (kind === "changed") return `${lead}: ${before}, now ${after}`;
  return `${lead}${before || after ? ` (${before || after})` : ""}: ${kind.replaceAll("-", " ")}`;
}
