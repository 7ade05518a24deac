import type { Analysis } from "../analyze/analyze.ts";
import type { Catalogue } from "../catalogue/types.ts";
import type { Capture } from "../model/types.ts";
import { toJson } from "../report/render/escape.ts";
import { FORMATS } from "../report/render/formats.ts";
import { renderText } from "../report/render/text.ts";
import type { ReportOptions } from "../report/scan-document.ts";
import { shortDocument } from "../report/short-document.ts";
import { toReport } from "../report/to-report.ts";
import type { Report } from "../report/types.ts";
import { hasRoomForReport, writeOutput } from "./output.ts";
import type { OutputOptions } from "./output-format.ts";
import { formatOf } from "./output-format.ts";
import { paintFor } from "./paint.ts";

export interface SaveOptions extends OutputOptions {
  save?: string;
  anonymize?: boolean;
}

/** Keeps a capture if that was asked for, with stand-ins if that was too. */
export async function keepCapture(
  given: Capture,
  catalogue: Catalogue,
  { save, anonymize }: SaveOptions,
): Promise<Capture> {
  const capture = anonymize ? (await import("../privacy/anonymize.ts")).anonymize(given, catalogue) : given;
  if (save !== undefined) await writeOutput(save, (write) => write(`${toJson(capture)}\n`));
  return capture;
}

async function renderAsAsked(report: Report, options: SaveOptions & ReportOptions): Promise<string> {
  const [format, paint] = [formatOf(options, FORMATS), await paintFor(options)];
  // The two forms that are asked for most often need none of the post's wording, so it is not loaded for them.
  if (format === "json") return `${toJson(report)}\n`;
  if (format === "text" && !options.full) return renderText(shortDocument(report), paint);
  return (await import("../report/scan-document.ts")).renderReport(report, format, options, paint);
}

export async function showReport(analysis: Analysis, options: SaveOptions & ReportOptions): Promise<void> {
  if (!hasRoomForReport(options)) return;
  const text = await renderAsAsked(toReport(analysis), options);
  await writeOutput(options.output, (write) => write(text));
}
