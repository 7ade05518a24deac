import type { Inspection } from "../../analyze/types.ts";
import type { Change } from "../../audit/changes.ts";
import { compact, someOf } from "../../util/text.ts";

const INSPECTION_WORDS: Record<Inspection, string> = {
  allowed: "open to you",
  sealed: "sealed against you",
  "not-root": "closed only because you are not root",
  unknown: "not tested",
};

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

export function changeRow({ aspect, subject, kind, before = "", after = "", direction, paths }: Change): string[] {
  const how = direction === "wider" || direction === "narrower" ? `${kind}, ${direction}` : kind;
  const what = compact([aspect, subject, paths && `(${someOf(paths, 2)})`]).join(" ");
  return [what, how.replaceAll("-", " "), before, after];
}

export function describeChange(change: Change): string {
  const [what, how, before, after] = changeRow(change);
  if (change.kind === "changed") return `${what}: ${before}, now ${after}`;
  return `${what}${before || after ? ` (${before || after})` : ""}: ${how}`;
}
