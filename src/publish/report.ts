import { analyzeCapture } from "../analyze/analyze.ts";
import type { Catalogue } from "../catalogue/types.ts";
import { type Capture, newCapture } from "../model/capture.ts";
import type { Anonymizer } from "../privacy/anonymize.ts";
import { toReport } from "../report/to-report.ts";
import type { Report } from "../report/types.ts";

/** The capture that a report was made from. */
function captureOf(report: Report, catalogue: Catalogue): Capture {
  const { origin, collectedAt, unreadLines } = report;
  // A report lists every source, and gives those that the capture lacks as skipped, with no reason.
  const listed = Object.entries(report.sources).filter(([, { status, note }]) => status !== "skipped" || note);
  const capture = newCapture(origin, Object.fromEntries(listed), { collectedAt, unreadLines });
  const fromAnalysis = new Set(toReport(analyzeCapture(capture, catalogue)).notes);
  return { ...capture, notes: report.notes.filter((note) => !fromAnalysis.has(note)) };
}

/** The report as it is with stand-ins. It is made again from its sources, since any sentence could hold a name. */
export function privateReport(report: Report, catalogue: Catalogue, anonymizer: Anonymizer): Report {
  const capture = captureOf(report, catalogue);
  const replaced = anonymizer.capture(capture);
  return replaced === capture ? report : toReport(analyzeCapture(replaced, catalogue));
}
