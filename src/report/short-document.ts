import type { Claim } from "../analyze/types.ts";
import { clip, compact, count, someOf } from "../util/text.ts";
import { type Block, type Document, NO_HEADER, paragraph, section, table } from "./document.ts";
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

export function inventoryTable({ facts }: Report): Block {
  const rows = facts.inventory.map(({ name = "", value = "" }) => [name, value]);
  return table(NO_HEADER, rows);
}

/** The answer on about one screen. */
export function shortDocument(report: Report): Document {
  const { vmm, containers, platforms, layout } = report.verdict;
  const verdictRows = [
    verdictRow("VMM", vmm),
    ...containers.map((claim) => verdictRow("Container", claim)),
    ...platforms.map((claim) => verdictRow("Platform", claim)),
    verdictRow("Layout", layout),
  ];
  const main = report.rows.filter(({ id, basis }) => MAIN_ROWS.includes(id as RowId) && basis !== "unobservable");
  const tested = report.facts.egress.attempts.length ? report.rows.filter(({ id }) => id === "egress") : [];
  const rows = [...main, ...tested].map((row) => [
    row.label,
    rowText({ ...row, text: clip(row.text, MAX_ROW_LENGTH) }),
  ]);
  const findings = report.findings
    .filter(({ severity }) => severity !== "info")
    .map(({ severity, title, subjects }) => [severity, clip(`${title}: ${someOf(subjects, 2)}`, MAX_ROW_LENGTH)]);
  const more = findings.length > MAX_FINDINGS ? `, ${count(findings.length - MAX_FINDINGS, "more finding")}` : "";
  const blocks = [
    paragraph(report.summary, "claim"),
    table(["Verdict", "Answer", "Confidence", "Because of"], verdictRows),
    ...report.notes.map((note) => paragraph(note, "warning")),
    table(NO_HEADER, rows),
    table(NO_HEADER, findings.slice(0, MAX_FINDINGS)),
    inventoryTable(report),
    ...nextCommandBlocks(report),
    paragraph(`--full has the evidence${more} and what is still open. --format md is a post.`, "aside"),
  ];
  return { title: report.summary, sections: [section(undefined, blocks)] };
}
