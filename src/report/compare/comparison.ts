import type { Analysis } from "../../analyze/analyze.ts";
import { differencesBetween } from "../../audit/changes.ts";
import { type Group, Grouper } from "../../audit/compare.ts";
import { type Profile, profileOf } from "../../audit/profile.ts";
import { wordChange } from "../diff/changes.ts";
import { fillRows } from "../rows/rows.ts";
import type { Row } from "../types.ts";
import { type Comparison, MAX_COLUMNS } from "./document.ts";
import { marksFor } from "./marks.ts";

interface Summary {
  rows: Row[];
  profile: Profile;
}

type NamedSummary = Summary & { name: string };

function summarize(analysis: Analysis): Summary {
  return { rows: fillRows(analysis), profile: profileOf(analysis) };
}

function groupColumn({ members: [name = "", ...rest], summary }: Group<Summary>): NamedSummary {
  return { name: rest.length ? `${name} and ${rest.length} more` : name, ...summary };
}

/** Takes boxes one at a time, and keeps only the first few and one of each kind. */
export class ComparisonBuilder {
  private readonly grouper = new Grouper(summarize);
  private readonly firstBoxes: NamedSummary[] = [];

  add(name: string, analysis: Analysis): void {
    this.grouper.add(name, analysis);
    if (this.firstBoxes.length <= MAX_COLUMNS) this.firstBoxes.push({ name, ...summarize(analysis) });
  }

  finish(errors: Comparison["errors"] = []): Comparison {
    const groups = this.grouper.groups();
    const isFleet = this.firstBoxes.length > MAX_COLUMNS;
    const columns = isFleet ? groups.slice(0, MAX_COLUMNS).map(groupColumn) : this.firstBoxes;
    const differing = (columns[0]?.rows ?? [])
      .filter(({ text }, i) => columns.some(({ rows }) => rows[i]?.text !== text))
      .map(({ id }) => id);
    // Compare every pair, since two columns can differ in something that the first could not see.
    const changes = columns.flatMap((a, i) =>
      columns.slice(i + 1).flatMap((b) => differencesBetween(a.profile, b.profile)),
    );
    return {
      schemaVersion: 1,
      columns: columns.map(({ name, rows }) => ({ name, rows })),
      differing,
      ...marksFor(changes, differing),
      groups: groups.map(({ members, differences }) => ({ members, differences: differences.map(wordChange) })),
      errors,
    };
  }
}
