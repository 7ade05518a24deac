import { realpathSync } from "node:fs";
import { isatty } from "node:tty";
import type { Plan } from "../../catalogue/plan.ts";
import { type ScanOptions, scan } from "../../collect/scan.ts";
import type { Capture } from "../../model/capture.ts";
import type { ReportOptions } from "../../report/scan-document.ts";
import { STDIN } from "../descriptors.ts";
import { printMessage } from "../messages.ts";
import { HELPER_FLAG, ownProgramFile } from "../own-program.ts";
import { withSpinner } from "../progress.ts";
import { showReport } from "../show-report.ts";
import { type CommonOptions, startCommand } from "../start-command.ts";

export interface CollectOptions extends ScanOptions, CommonOptions {
  via?: string;
  reach?: boolean;
}

const VIA_TIMEOUT_SECONDS = 60;

async function withReach(capture: Capture, options: CollectOptions, plan: Plan): Promise<Capture> {
  const { collectReach } = await import("../../collect/reach/collect-reach.ts");
  const root = options.root && realpathSync(options.root).replace(/\/$/, "");
  const reach = await withSpinner("Walking the local mounts", (say) => {
    const onProgress = (entries: number): void => say(`Walked ${entries.toLocaleString("en")} files and folders`);
    return collectReach({ plan, tryWrites: options.tryWrites }, { root, seconds: options.timeout, onProgress });
  });
  if (reach["reach-files"]?.status === "truncated")
    printMessage("the walk was cut, so this capture does not hold the whole reach. The report says where");
  return { ...capture, sources: { ...capture.sources, ...reach } };
}

export async function captureBox(options: CollectOptions, plan: Plan): Promise<Capture> {
  if (options.via !== undefined) {
    const { collectVia } = await import("../../collect/via.ts");
    const seconds = options.timeout ?? VIA_TIMEOUT_SECONDS;
    return collectVia(options.via, plan, { seconds, isInteractive: isatty(STDIN) });
  }
  const file = ownProgramFile();
  const helper = (task: string): string[] | undefined => (file ? [file, HELPER_FLAG, task] : undefined);
  const capture = await withSpinner("Reading the box and searching its programs", () =>
    scan(options, plan, { platform: process.platform, helper, announce: printMessage }),
  );
  return options.reach ? withReach(capture, options, plan) : capture;
}

export async function scanCommand(options: CollectOptions & ReportOptions): Promise<number> {
  const started = await startCommand(options);
  await showReport(await captureBox(options, started.plan), started, options);
  return 0;
}
