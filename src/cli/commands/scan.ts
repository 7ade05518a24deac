import { isatty } from "node:tty";
import { analyzeCapture } from "../../analyze/analyze.ts";
import type { Plan } from "../../catalogue/plan.ts";
import { type ScanOptions, scan } from "../../collect/scan.ts";
import type { Capture } from "../../model/capture.ts";
import type { ReportOptions } from "../../report/scan-document.ts";
import { STDIN } from "../descriptors.ts";
import { printMessage } from "../messages.ts";
import { HELPER_FLAG, ownProgramFile } from "../own-program.ts";
import { withSpinner } from "../progress.ts";
import { keepCapture, showReport } from "../show-report.ts";
import { type CommonOptions, type LoadedCatalogue, startCommand } from "../start-command.ts";

export interface CollectOptions extends ScanOptions, CommonOptions {
  via?: string;
}

const VIA_TIMEOUT_SECONDS = 60;

async function collect(options: CollectOptions, plan: Plan): Promise<Capture> {
  if (options.via !== undefined) {
    const { collectVia } = await import("../../collect/via.ts");
    const seconds = options.timeout ?? VIA_TIMEOUT_SECONDS;
    return collectVia(options.via, plan, { seconds, isInteractive: isatty(STDIN) });
  }
  const file = ownProgramFile();
  const helper = (task: string): string[] | undefined => (file ? [file, HELPER_FLAG, task] : undefined);
  return withSpinner("Reading the box and searching its programs", () =>
    scan(options, plan, { platform: process.platform, helper, announce: printMessage }),
  );
}

export async function captureBox(options: CollectOptions, { catalogue, plan }: LoadedCatalogue): Promise<Capture> {
  return keepCapture(await collect(options, plan), catalogue, options);
}

export async function scanCommand(options: CollectOptions & ReportOptions): Promise<number> {
  const loaded = await startCommand(options);
  await showReport(analyzeCapture(await captureBox(options, loaded), loaded.catalogue), options);
  return 0;
}
