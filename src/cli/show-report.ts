import type { Analysis } from "../analyze/analyze.ts";
import type { Catalogue } from "../catalogue/types.ts";
import type { Capture } from "../model/capture.ts";
import { toJson } from "../report/render/escape.ts";
import { FORMATS } from "../report/render/formats.ts";
import { renderText } from "../report/render/text.ts";
import type { ReportOptions } from "../report/scan-document.ts";
import { shortDocument } from "../report/short-document.ts";
import { toReport } from "../report/to-report.ts";
import type { Report } from "../report/types.ts";
import { formatOf, hasRoomForReport, type OutputOptions, writeText } from "./output.ts";
import { paintFor } from "./show.ts";

/** Applies --anonymize and --save to a capture, and returns the capture to report on. */
export async function keepCapture(given: Capture, catalogue: Catalogue, options: OutputOptions): Promise<Capture> {
  const capture = options.anonymize ? (await import("../privacy/anonymize.ts")).anonymize(given, catalogue) : given;
  if (options.save !== undefined) await writeText(options.save, `${toJson(capture)}\n`);
  return capture;
}

async function renderAsAsked(report: Report, options: OutputOptions & ReportOptions): Promise<string> {
  const format = formatOf(options, FORMATS);
  const paint = await paintFor(options);
  // JSON and short text are the commonest formats. They do not need the code of the full report, so it is not loaded.
  if (format === "json") return `${toJson(report)}\n`;
  if (format === "text" && !options.full) return renderText(shortDocument(report), paint);
  return (await import("../report/scan-document.ts")).renderReport(report, format, options, paint);
}

export async function showReport(analysis: Analysis, options: OutputOptions & ReportOptions): Promise<void> {
  if (!hasRoomForReport(options)) return;
  await writeText(options.output, await renderAsAsked(toReport(analysis), options));
}
