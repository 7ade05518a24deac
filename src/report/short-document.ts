import type { Claim } from "../analyze/types.ts";
import { clip, compact, count, someOf } from "../util/text.ts";
import { type Document, paragraph, section } from "./document.ts";
import type { RowId } from "./rows/rows.ts";
import { decidingEvidence } from "./topics/machine.ts";
import { nextCommandBlocks } from "./topics/open-questions.ts";
import type { Report, Row } from "./types.ts";

const MAIN_ROWS: RowId[] = ["operator", "harness", "seal"];
const MAX_FINDINGS = 4;
const ROW_LENGTH = 136;

function verdictRow(label: string, claim: Claim): string[] {
  if (claim.id === "unknown" || claim.id === "undetermined") return [label, claim.id, "", ""];
  const because =
    claim.basis === "catalogue" ? "the catalogue" : compact(decidingEvidence(claim).map(({ saw }) => saw))[0];
  return [
    label,
    claim.id,
    claim.confidence,
    clip(label === "Layout" && claim.basis !== "catalogue" ? "" : (because ?? ""), 36),
  ];
}

/** The answer on about one screen. */
export function shortDocument(report: Report): Document {
  const { vmm, containers, platforms, layout } = report.verdict;
  const rows = report.rows.filter(({ id, basis }) => MAIN_ROWS.some((main) => main === id) && basis !== "unobservable");
  const tested = report.facts.egress.attempts.length ? report.rows.filter(({ id }) => id === "egress") : [];
  const findings = report.findings.filter(({ severity }) => severity !== "info");
  const hidden = findings.length - MAX_FINDINGS;
  return {
    title: report.summary,
    sections: [
      section(undefined, [
        paragraph(report.summary, "claim"),
        {
          type: "table",
          header: ["Verdict", "Answer", "Confidence", "Because of"],
          rows: [
            verdictRow("VMM", vmm),
            ...containers.map((claim) => verdictRow("Container", claim)),
            ...platforms.map((claim) => verdictRow("Platform", claim)),
            verdictRow("Layout", layout),
          ],
        },
        ...report.notes.map((note) => paragraph(note, "warning")),
        {
          type: "table",
          header: ["", ""],
          rows: [...rows, ...tested].map((row) => [row.label, rowText({ ...row, text: clip(row.text, ROW_LENGTH) })]),
        },
        {
          type: "table",
          header: ["", ""],
          rows: findings
            .slice(0, MAX_FINDINGS)
            .map(({ severity, title, subjects }) => [severity, clip(`${title}: ${someOf(subjects, 2)}`, ROW_LENGTH)]),
        },
        {
          type: "table",
          header: ["", ""],
          rows: report.facts.inventory.map(({ name = "", value = "" }) => [name, value]),
        },
        ...nextCommandBlocks(report),
        paragraph(
          `--full has the evidence${hidden > 0 ? `, ${count(hidden, "more finding")}` : ""} and what is still open. --format md is a post.`,
          "aside",
        ),
      ]),
    ],
  };
}

export function rowText({ text, basis }: Row): string {
  return basis === "inferred" || basis === "catalogue" ? `${text} [${basis}]` : text;
}
