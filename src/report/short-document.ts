import type { Claim } from "../analyze/types.ts";
import { clip, compact, count, someOf } from "../util/text.ts";
import { type Block, type Document, paragraph, section } from "./document.ts";
import type { RowId } from "./rows/rows.ts";
import { decidingEvidence } from "./topics/machine.ts";
import { nextCommandBlocks } from "./topics/open-questions.ts";
import type { Report, Row } from "./types.ts";

const MAIN_ROWS: RowId[] = ["operator", "harness", "seal"];
const MAX_FINDINGS = 4;
const MAX_QUOTE_LENGTH = 36;
const MAX_ROW_LENGTH = 136;

export function rowText({ text, basis }: Row): string {
  return basis === "inferred" || basis === "catalogue" ? `${text} [${basis}]` : text;
}

function verdictRow(label: string, claim: Claim): string[] {
  if (claim.id === "unknown" || claim.id === "undetermined") return [label, claim.id, "", ""];
  if (claim.basis === "catalogue") return [label, claim.id, claim.confidence, "the catalogue"];
  const [quote = ""] = label === "Layout" ? [] : compact(decidingEvidence(claim).map(({ saw }) => saw));
  return [label, claim.id, claim.confidence, clip(quote, MAX_QUOTE_LENGTH)];
}

/** The answer on about one screen. */
export function shortDocument(report: Report): Document {
  const { vmm, containers, platforms, layout } = report.verdict;
  const rows = report.rows.filter(({ id, basis }) => MAIN_ROWS.some((main) => main === id) && basis !== "unobservable");
  const tested = report.facts.egress.attempts.length ? report.rows.filter(({ id }) => id === "egress") : [];
  const findings = report.findings.filter(({ severity }) => severity !== "info");
  const tables = [
    [...rows, ...tested].map((row) => [row.label, rowText({ ...row, text: clip(row.text, MAX_ROW_LENGTH) })]),
    findings
      .slice(0, MAX_FINDINGS)
      .map(({ severity, title, subjects }) => [severity, clip(`${title}: ${someOf(subjects, 2)}`, MAX_ROW_LENGTH)]),
    report.facts.inventory.map(({ name = "", value = "" }) => [name, value]),
  ];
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
        ...tables.map((rows): Block => ({ type: "table", header: ["", ""], rows })),
        ...nextCommandBlocks(report),
        paragraph(
          `--full has the evidence${hidden > 0 ? `, ${count(hidden, "more finding")}` : ""} and what is still open. --format md is a post.`,
          "aside",
        ),
      ]),
    ],
  };
}
