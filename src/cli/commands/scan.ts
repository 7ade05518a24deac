import { existsSync } from "node:fs";
import { analyze } from "../../analyze/analyze.ts";
import type { Capture } from "../../capture/types.ts";
import type { Plan } from "../../catalogue/plan.ts";
import { type ScanOptions, scan } from "../../collect/scan.ts";
import { toJson } from "../../report/render/escape.ts";
import { FORMATS } from "../../report/render/render.ts";
import { scanDocument } from "../../report/scan-document.ts";
import { STDIN } from "../../util/descriptors.ts";
import { HELPER_FLAG } from "../helper-flag.ts";
import { loadKnowledge, type SignatureOptions } from "../knowledge.ts";
import { checkWritable, formatOf, isTerminal, type OutputOptions, show, tell, writeOutput } from "../output.ts";
import { withSpinner } from "../progress.ts";

export interface CollectOptions extends ScanOptions, OutputOptions {
  save?: string;
  via?: string;
  timeout?: number;
}

const VIA_SECONDS = 60;

async function collect(options: CollectOptions, plan: Plan): Promise<Capture> {
  if (options.via !== undefined) {
    const { collectVia } = await import("../../collect/via.ts");
    return collectVia(options.via, plan, options.timeout ?? VIA_SECONDS, await isTerminal(STDIN));
  }
  const helper = (task: string): string[] | undefined =>
    existsSync(__filename) ? [__filename, HELPER_FLAG, task] : undefined;
  const isSaved = options.save !== undefined || formatOf(options, FORMATS) === "json";
  return withSpinner("Reading the box and searching its programs", () =>
    scan({ ...options, isSaved }, plan, { platform: process.platform, helper, announce: tell }),
  );
}

export async function saveCapture(capture: Capture, path: string | undefined): Promise<void> {
  if (path !== undefined) await writeOutput(path, (write) => write(`${toJson(capture)}\n`));
}

export async function captureBox(options: CollectOptions, plan: Plan): Promise<Capture> {
  const capture = await collect(options, plan);
  await saveCapture(capture, options.save);
  return capture;
}

export async function scanCommand(options: CollectOptions & OutputOptions & SignatureOptions): Promise<number> {
  checkWritable([options.output, options.save], options.signatures);
  const knowledge = await loadKnowledge(options);
  const capture = await captureBox(options, knowledge.plan);
  // With --save -, standard output is the capture's.
  if (options.save !== "-" || options.output) await show(analyze(capture, knowledge.catalogue), scanDocument, options);
  return 0;
}
