import type { Change } from "../../audit/changes.ts";
import { compact, count, someOf } from "../../util/text.ts";
import { describeChange } from "../diff/changes.ts";
import { type Block, type Document, paragraph, section, table } from "../document.ts";
import { BASIS_LEGEND } from "../scan-document.ts";
import { rowText } from "../short-document.ts";
import type { Row } from "../types.ts";
import type { Marks } from "./marks.ts";

/** What `compare --format json` prints. */
export interface Comparison extends Marks {
  schemaVersion: 1;
  /** Each box, or in a fleet one box of each of the largest groups. */
  columns: { name: string; rows: Row[] }[];
  /** Ids of the rows whose cells are not all alike. */
  differing: string[];
  /** Boxes that are identical in meaning, largest group first, each with how it differs from the first. */
  groups: { members: string[]; differences: Change[] }[];
  errors: { input: string; message: string }[];
}

/** With more boxes than this, each column shows a group of boxes. */
export const MAX_COLUMNS = 6;
const MAX_GROUPS = 50;

function sideBySide({ columns, marked, alsoDiffering, unevenlySeen }: Comparison, isFleet: boolean): Block[] {
  const shown = [...(columns[0]?.rows.entries() ?? [])].filter(([, { id }]) => !isFleet || marked.includes(id));
  const legend = isFleet
    ? "Only the rows that differ in meaning are shown, each as one box of its group has it."
    : "A * marks a row that differs in meaning, and not just in timings, PIDs, names or what could be seen.";
  return compact([
    {
      type: "table",
      header: ["", ...columns.map(({ name }) => name)],
      rows: shown.map(([i, { label }]) => [label, ...columns.map(({ rows }) => (rows[i] ? rowText(rows[i]) : ""))]),
      marked: shown.map(([, { id }]) => !isFleet && marked.includes(id)),
      isRuled: true,
    },
    shown.length && paragraph(`${legend} ${BASIS_LEGEND}`, "aside"),
    // For a fleet, the table of outliers already lists these differences.
    !isFleet && alsoDiffering.length && paragraph(`They also differ in: ${alsoDiffering.join(", ")}.`, "aside"),
    !isFleet &&
      unevenlySeen.length &&
      paragraph(`Seen in some and not in others: ${someOf(unevenlySeen, 8)}.`, "aside"),
  ]);
}

export function compareDocument(comparison: Comparison): Document {
  const { groups, errors } = comparison;
  const boxes = groups.reduce((sum, { members }) => sum + members.length, 0);
  const isFleet = boxes > MAX_COLUMNS;
  const [largest, ...others] = groups;
  const alike = largest?.members.length ?? 0;
  const outliers = alike > 1 || isFleet ? others : [];
  const ofAlike = outliers.length && alike > 1 ? `; ${alike} are alike` : "";
  const rows = outliers
    .slice(0, MAX_GROUPS)
    .map(({ members, differences }) => [someOf(members, 3), someOf(differences.map(describeChange), 8)]);
  const header = ["Boxes", `How they differ from ${alike > 1 ? "the largest group" : largest?.members[0]}`];
  const more = outliers.length - MAX_GROUPS;
  return {
    title: "The boxes side by side",
    sections: [
      section(undefined, [
        paragraph(`${count(boxes, "box", "boxes")} of ${count(groups.length, "kind")}${ofAlike}.`, "claim"),
      ]),
      section("Odd ones out", [
        table(header, rows),
        more > 0 && paragraph(`${more} more kinds are listed in --format json.`, "aside"),
      ]),
      section("Could not be read", [{ type: "list", items: errors.map(({ message }) => message) }]),
      section(outliers.length || errors.length ? "Side by side" : undefined, sideBySide(comparison, isFleet)),
    ],
  };
}
