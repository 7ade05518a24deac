import { existsSync } from "node:fs";
import { analyzeCapture } from "../../analyze/analyze.ts";
import { overallStatus, type Tally } from "../../audit/check-result.ts";
import { loadPolicy } from "../../audit/load-policy.ts";
import { starterPolicy } from "../../audit/starter-policy.ts";
import type { Capture } from "../../model/capture.ts";
import { checkCapture, type Gate } from "../../report/check/checked-box.ts";
import { sarifStream } from "../../report/check/sarif.ts";
import { checkStream } from "../../report/check/stream.ts";
import type { CheckedBox, CheckStream } from "../../report/check/types.ts";
import { CHECK_FORMATS } from "../../report/render/formats.ts";
import { InputError } from "../../util/errors.ts";
import { inputChecker } from "../check-input.ts";
import { readTextFile } from "../files.ts";
import { type ExampleOptions, expandDirectories, type Input, inputsOf, loadInput, nameOf, pathsOf } from "../inputs.ts";
import { type LoadedCatalogue, loadCatalogue, type SignatureOptions } from "../load-catalogue.ts";
import { printMessage } from "../messages.ts";
import {
  checkOutputs,
  checkWritable,
  formatOf,
  hasRoomForReport,
  isStandardOutput,
  type OutputOptions,
  refuseFormatEnding,
  writeOutput,
  writeText,
} from "../output.ts";
import { ProgressBar } from "../progress.ts";
import { sarifContext } from "../sarif-context.ts";
import { paintFor } from "../show.ts";
import { mapInOrder, threadsFor } from "../threads.ts";
import { type CollectOptions, captureBox } from "./scan.ts";

type Options = CollectOptions & OutputOptions & SignatureOptions & ExampleOptions & { policy?: string; init?: boolean };

const EXIT_CODES: Record<CheckedBox["status"], number> = { holds: 0, violated: 1, error: 2, unknown: 3 };
const SCAN_ONLY = ["root", "via", "tls", "egress", "inspectCredentials", "inventory", "save"] as const;

async function singleCapture([input]: Input[], options: Options, loaded: LoadedCatalogue): Promise<Capture> {
  return input === undefined ? captureBox(options, loaded) : loadInput(input, loaded.plan);
}

async function writeStarterPolicy(inputs: Input[], options: Options, loaded: LoadedCatalogue): Promise<number> {
  const path = options.output ?? options.policy;
  if (path !== undefined && !isStandardOutput(path) && existsSync(path))
    throw new InputError(`${path} exists, and --init does not overwrite a policy`);
  if (path === undefined && isStandardOutput(options.save))
    throw new InputError("--init and --save cannot both write to standard output; give --policy FILE");
  checkWritable({ output: path, save: options.save }, [...pathsOf(inputs), ...(options.signatures ?? [])]);
  const captures =
    inputs.length > 1
      ? inputs.map((input) => loadInput(input, loaded.plan))
      : [await singleCapture(inputs, options, loaded)];
  const policy = starterPolicy(captures.map((capture) => analyzeCapture(capture, loaded.catalogue)));
  await writeText(path, policy);
  return 0;
}

function checkFleet(inputs: readonly Input[], gate: Gate): AsyncIterable<CheckedBox[]> {
  // Only one thread may read standard input.
  const threads = inputs.includes("-") ? 1 : threadsFor(inputs.length);
  return mapInOrder(inputs, { name: "check", setup: gate, prepare: inputChecker }, threads);
}

async function writeBoxes(
  batches: AsyncIterable<CheckedBox[]> | Iterable<CheckedBox[]>,
  total: number,
  stream: CheckStream,
  { output }: Options,
): Promise<Tally> {
  const tally: Tally = { holds: 0, violated: 0, unknown: 0, error: 0 };
  const bar = new ProgressBar(total);
  let index = 0;
  await writeOutput(output, async (write) => {
    write(stream.start);
    for await (const boxes of batches) {
      let text = "";
      for (const box of boxes) {
        text += stream.box(box, index++);
        tally[box.status]++;
        if (box.status !== "error") continue;
        bar.clear();
        printMessage(box.message);
      }
      if (text && !output) bar.clear();
      write(text);
      bar.advance(index);
    }
    bar.clear();
    write(stream.end(tally));
  });
  return tally;
}

export async function checkCommand(paths: string[], options: Options): Promise<number> {
  const given = inputsOf(paths, options);
  if (given.length && SCAN_ONLY.some((flag) => options[flag]))
    throw new InputError("a scan's options cannot be combined with an input to check");
  if (options.init) refuseFormatEnding(options, "a policy is YAML");
  const inputs = expandDirectories(given);
  const loaded = await loadCatalogue(options);
  if (options.init) return writeStarterPolicy(inputs, options, loaded);
  if (options.policy === undefined) throw new InputError("check needs --policy FILE, or --init to start one");
  const { catalogue } = loaded;
  const policyText = readTextFile(options.policy);
  const gate: Gate = { policy: loadPolicy(policyText, options.policy, catalogue), catalogue };
  checkOutputs(options, CHECK_FORMATS, [options.policy, ...pathsOf(inputs), ...(options.signatures ?? [])]);

  const isFleet = inputs.length > 1;
  const name = inputs[0] === undefined ? (options.root ?? "this box") : nameOf(inputs[0]);
  // If there is only one input and it cannot be read, this throws and no report is written.
  const single = isFleet ? undefined : checkCapture(name, await singleCapture(inputs, options, loaded), gate);
  if (single && !hasRoomForReport(options)) return EXIT_CODES[single.status];
  const format = formatOf(options, CHECK_FORMATS);
  const stream =
    format === "sarif"
      ? sarifStream(sarifContext(options.policy, policyText, gate.policy))
      : checkStream(format, isFleet, await paintFor(options));
  const batches = single ? [[single]] : checkFleet(inputs, gate);
  return EXIT_CODES[overallStatus(await writeBoxes(batches, inputs.length || 1, stream, options))];
}
