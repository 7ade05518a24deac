import { type Analysis, analyzeCapture } from "../analyze/analyze.ts";
import type { Capture } from "../model/capture.ts";
import type { Anonymizer } from "../privacy/anonymize.ts";
import { boxOf } from "../report/box.ts";
import { toJson } from "../report/render/escape.ts";
import { FORMATS } from "../report/render/formats.ts";
import { renderText } from "../report/render/text.ts";
import type { ReportOptions } from "../report/scan-document.ts";
import { shortDocument } from "../report/short-document.ts";
import { toReport, toUnwordedReport } from "../report/to-report.ts";
import { formatOf, hasRoomForReport, type OutputOptions, writeText } from "./output.ts";
import { sayWhatWasReplaced } from "./privacy.ts";
import { terminalFor } from "./show.ts";
import type { Started } from "./start-command.ts";

/** Applies --save. A capture keeps its real names beside a post, and has stand-ins only after --anonymize. */
export async function saveCapture(capture: Capture, options: OutputOptions, anonymizer?: Anonymizer): Promise<void> {
  if (options.save === undefined) return;
  const saved = anonymizer && options.anonymize ? anonymizer.capture(capture) : capture;
  await writeText(options.save, `${toJson(saved)}\n`);
}

async function renderAsAsked(analysis: Analysis, options: OutputOptions & ReportOptions): Promise<string> {
  const format = formatOf(options, FORMATS);
  const terminal = await terminalFor(options);
  // JSON and short text are the commonest formats. They do not need the code of the full report, so it is not loaded.
  if (format === "json") return `${toJson(toReport(analysis))}\n`;
  if (format === "text" && !options.full) return renderText(shortDocument(boxOf(toUnwordedReport(analysis))), terminal);
  return (await import("../report/scan-document.ts")).renderReport(toReport(analysis), format, options, terminal);
}

/** Saves the capture if that was asked for, and writes its report. */
export async function showReport(
  capture: Capture,
  { catalogue, anonymizer }: Started,
  options: OutputOptions & ReportOptions,
): Promise<void> {
  await saveCapture(capture, options, anonymizer);
  if (hasRoomForReport(options)) {
    const analysis = analyzeCapture(anonymizer?.capture(capture) ?? capture, catalogue);
    await writeText(options.output, await renderAsAsked(analysis, options));
  }
  sayWhatWasReplaced(anonymizer, options);
}
