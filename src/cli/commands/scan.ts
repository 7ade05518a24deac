import { existsSync } from "node:fs";
import { isatty } from "node:tty";
import { type Analysis, analyzeCapture } from "../../analyze/analyze.ts";
import type { Plan } from "../../catalogue/plan.ts";
import type { Catalogue } from "../../catalogue/types.ts";
import { type ScanOptions, scan } from "../../collect/scan.ts";
import type { Capture } from "../../model/types.ts";
import { toJson } from "../../report/render/escape.ts";
import { FORMATS } from "../../report/render/render.ts";
import { type ReportOptions, renderReport } from "../../report/scan-document.ts";
import { toReport } from "../../report/to-report.ts";
import { STDIN } from "../descriptors.ts";
import { HELPER_FLAG } from "../helper-flag.ts";
import { type LoadedCatalogue, loadCatalogue, type SignatureOptions } from "../load-catalogue.ts";
import {
  checkOutputs,
  formatOf,
  hasRoomForReport,
  type OutputOptions,
  paintFor,
  printMessage,
  writeOutput,
} from "../output.ts";
import { withSpinner } from "../progress.ts";

export interface CollectOptions extends ScanOptions, OutputOptions {
  save?: string;
  anonymize?: boolean;
  via?: string;
}

const VIA_SECONDS = 60;

async function collect(options: CollectOptions, plan: Plan): Promise<Capture> {
  if (options.via !== undefined) {
    const { collectVia } = await import("../../collect/via.ts");
    return collectVia(options.via, plan, options.timeout ?? VIA_SECONDS, isatty(STDIN));
  }
  const helper = (task: string): string[] | undefined =>
    existsSync(__filename) ? [__filename, HELPER_FLAG, task] : undefined;
  return withSpinner("Reading the box and searching its programs", () =>
    scan(options, plan, { platform: process.platform, helper, announce: printMessage }),
  );
}

/** Keeps a capture if that was asked for, with stand-ins if that was too. */
export async function keepCapture(
  given: Capture,
  catalogue: Catalogue,
  { save, anonymize }: CollectOptions,
): Promise<Capture> {
  const capture = anonymize ? (await import("../../privacy/anonymize.ts")).anonymize(given, catalogue) : given;
  if (save !== undefined) await writeOutput(save, (write) => write(`${toJson(capture)}\n`));
  return capture;
}

export async function captureBox(options: CollectOptions, { catalogue, plan }: LoadedCatalogue): Promise<Capture> {
  return keepCapture(await collect(options, plan), catalogue, options);
}

export async function showReport(analysis: Analysis, options: CollectOptions & ReportOptions): Promise<void> {
  if (!hasRoomForReport(options)) return;
  const text = renderReport(toReport(analysis), formatOf(options, FORMATS), options, paintFor(options));
  await writeOutput(options.output, (write) => write(text));
}

export async function scanCommand(options: CollectOptions & ReportOptions & SignatureOptions): Promise<number> {
  checkOutputs(options, FORMATS, options.signatures);
  const loaded = await loadCatalogue(options);
  await showReport(analyzeCapture(await captureBox(options, loaded), loaded.catalogue), options);
  return 0;
}
