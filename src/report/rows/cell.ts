import type { Analysis } from "../../analyze/analyze.ts";
import type { PlatformSignature } from "../../catalogue/types.ts";
import { capitalize, compact } from "../../util/text.ts";
import type { Row } from "../types.ts";

export type Cell = Pick<Row, "text" | "basis">;

/** A clause that starts with a name or a path, whose case must be kept. */
interface Verbatim {
  verbatim: string;
}

export type Clause = string | Verbatim | undefined | false | 0;

export function verbatim(text: string | undefined | false | 0): Clause {
  return text && { verbatim: text };
}

export function unobservable(text: string): Cell {
  return { text, basis: "unobservable" };
}

/** The clauses that are known, joined. With none, `otherwise` says what would show the row. */
export function cell(basis: Row["basis"], clauses: readonly Clause[], otherwise = "Not seen"): Cell {
  const texts = compact(clauses).map((clause, i) =>
    typeof clause !== "string" ? clause.verbatim : i ? clause : capitalize(clause),
  );
  return texts.length ? { text: texts.join("; "), basis } : unobservable(otherwise);
}

/** What the catalogue reports of the platform for this row, labelled as not observed. */
export function reported(
  { stack }: Analysis,
  row: keyof NonNullable<PlatformSignature["reported"]>,
): string | undefined {
  const platform = stack.platformEntries.findLast((entry) => entry.reported?.[row]);
  return platform && `reported for ${platform.name}: ${platform.reported?.[row]}`;
}
