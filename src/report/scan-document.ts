import type { ConsoleBlock } from "../sources/shared/shown.ts";
import { appendix } from "./appendix.ts";
import { isFilledIn, proofOf } from "./console-blocks.ts";
import { stackDiagram } from "./diagrams.ts";
import { type Document, paragraph, type Section, section, table } from "./document.ts";
import { glossaryFor } from "./glossary.ts";
import type { Format } from "./render/formats.ts";
import { renderAs } from "./render/render.ts";
import type { Paint } from "./render/text.ts";
import { rowText, shortDocument } from "./short-document.ts";
import { machineSection, platformSection } from "./topics/machine.ts";
import { openSection } from "./topics/open-questions.ts";
import { processesSection } from "./topics/processes.ts";
import { reachSection } from "./topics/reach.ts";
import { bootSection, disksSection, memorySection } from "./topics/state.ts";
import { trafficSection } from "./topics/traffic.ts";
import { code, codes, prose, say } from "./topics/words.ts";
import type { Report } from "./types.ts";

const ORIGIN_WORDS: Record<Report["origin"], string> = {
  live: "This comes from a live scan",
  root: "This comes from a file tree that was read with --root",
  collector: "This comes from the shell collector",
  transcript: "This comes from a transcript, so whatever that does not show is unseen, not absent",
  reconstruction: "This comes from a reconstruction, not a real capture",
};

/** The sources whose findings are shown with a listing of the files' modes. */
const MODE_SOURCES = ["service-files", "devices", "set-id", "socket-files"];

export const BASIS_LEGEND = "A row is observed unless marked as inferred, from the catalogue, or not seen.";

export interface ReportOptions {
  title?: string;
  /** Print the whole report in the text format, which is otherwise one screen. */
  full?: boolean;
}

function summarySection(report: Report): Section {
  const rows = report.rows.filter(({ basis }) => basis !== "unobservable").map((row) => [row.label, rowText(row)]);
  const when = report.collectedAt ? `, on ${report.collectedAt.slice(0, 10)}` : "";
  return section(undefined, [
    paragraph(report.summary, "claim"),
    ...report.notes.map((note) => paragraph(note, "warning")),
    stackDiagram(report),
    table(["At a glance", ""], rows),
    paragraph(
      `${ORIGIN_WORDS[report.origin]}${when}. A row is observed unless it is marked. Each command below prints what is shown under it, apart from cuts (...) and masks. None of it is attestation: a host can forge any signal.`,
      "aside",
    ),
  ]);
}

function findingsSection(report: Report): Section {
  const { findings } = report;
  const ofModes = findings
    .flatMap(({ evidence }) => evidence)
    .filter(({ source = "" }) => MODE_SOURCES.includes(source));
  const items = findings.map(({ id, severity, title, subjects, remedy }) => {
    const lead = say`${title}${id !== "no-seccomp" && subjects.length && say` (${codes(subjects, 4)})`}`;
    if (severity === "info") return say`${lead}. This is ${code(id)}, which is normal here. `;
    return say`${lead}. This is ${code(id)}, of ${severity} severity. ${remedy}`;
  });
  return section("What an operator may not intend", [
    findings.length &&
      paragraph(
        report.origin === "reconstruction"
          ? "These findings show what a report would say. They rest on details that were filled in."
          : "These findings were read from modes and files. None was tried.",
      ),
    { type: "list", items },
    proofOf(report, ofModes),
  ]);
}

function filledInSection(report: Report): Section {
  const given = Object.entries(report.sources).filter(([, { status }]) => status !== "skipped");
  const filled = given.filter(([id]) => isFilledIn(report, id));
  const shown = given.filter((entry) => !filled.includes(entry)).map(([id]) => id);
  return section("What was filled in", [
    filled.length &&
      prose(
        say`The author shows or states all that is in ${codes(shown, 40)}. The rest was filled in to some degree, so it is never called observed and has no console block:`,
      ),
    { type: "list", items: filled.map(([id, { note }]) => say`${code(id)}: ${note}`) },
  ]);
}

/** Shows each console block only once, under the first claim that uses it. */
function withoutRepeats(sections: readonly Section[]): Section[] {
  const seen = new Set<string>();
  const isFirst = (shown: ConsoleBlock): boolean => {
    const key = JSON.stringify(shown);
    if (seen.has(key)) return false;
    seen.add(key);
    return true;
  };
  return sections.map(({ title, blocks }) =>
    section(
      title,
      blocks.map((block) => (block.type === "terminal" ? { ...block, shown: block.shown.filter(isFirst) } : block)),
    ),
  );
}

const TOPICS = [
  summarySection,
  machineSection,
  platformSection,
  processesSection,
  disksSection,
  trafficSection,
  bootSection,
  memorySection,
  reachSection,
  findingsSection,
  openSection,
  filledInSection,
];

function scanDocument(report: Report, { title }: ReportOptions): Document {
  const platform = report.verdict.platforms.at(-1);
  const name = platform ? `${platform.confidence === "high" ? "" : "Probably "}${platform.name}` : "";
  const topics = withoutRepeats(TOPICS.map((topic) => topic(report)));
  return {
    title: title || `What box is this? ${name}`.trim(),
    hasContents: true,
    sections: [...topics, ...appendix(report), section("Glossary", [glossaryFor(topics)])],
  };
}

export function renderReport(report: Report, format: Format, options: ReportOptions, paint?: Paint): string {
  const isShort = format === "text" && !options.full;
  return renderAs(format, report, () => (isShort ? shortDocument(report) : scanDocument(report, options)), paint);
}
