import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { onInterrupt } from "../collect/interrupt.ts";
import { describeError } from "../collect/system-errors.ts";
import { errorCode, InputError } from "../util/errors.ts";
import { compact } from "../util/text.ts";
import { STDIN, STDOUT, writeAll } from "./descriptors.ts";
import type { OutputOptions } from "./output-format.ts";
import { formatOf } from "./output-format.ts";

export function isStandardOutput(path: string | undefined): boolean {
  return path === "-" || path === "/dev/stdout";
}

/** With `--save -` standard output is the capture's, so a report is written only to a file. */
export function hasRoomForReport({ output, save }: OutputOptions & { save?: string }): boolean {
  return output !== undefined || !isStandardOutput(save);
}

function cannotWrite(path: string, error: unknown): InputError {
  return error instanceof InputError ? error : new InputError(`cannot write ${path}: ${describeError(error)}`);
}

function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}

/** What two names of one file have in common, whether they are links or descriptors. A new file has only its path. */
function identityOf(file: string | number): string | undefined {
  try {
    const stats = typeof file === "number" ? fstatSync(file) : statSync(file);
    // A terminal or a pipe may be read and written at once.
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return typeof file === "number" ? undefined : resolve(file);
  }
}

function checkMayCreate(path: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (!path || existing?.isDirectory())
      throw new InputError(`cannot write "${path}": it is ${path ? "a directory" : "no file name"}`);
    if (existing) accessSync(path, constants.W_OK);
    if (!existing || existing.isFile()) accessSync(dirname(realPathOf(path)), constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Fails before any work is done, and before an input could be overwritten. With no `output`, that is standard output. */
export function checkWritable(
  { output, save }: { output?: string; save?: string },
  inputs: readonly (string | undefined)[] = [],
): void {
  if (isStandardOutput(output) && isStandardOutput(save))
    throw new InputError("the capture and the report cannot both go to standard output");
  const outputs = [hasRoomForReport({ output, save }) ? (output ?? "-") : undefined, save].filter(
    (path) => path !== undefined,
  );
  const taken = compact(inputs).map((path) => identityOf(path === "-" ? STDIN : path));
  for (const path of outputs) {
    const isFile = !isStandardOutput(path);
    if (isFile) checkMayCreate(path);
    const identity = identityOf(isFile ? path : STDOUT);
    if (identity && taken.includes(identity))
      throw new InputError(
        `cannot write ${isFile ? path : "to standard output"}: it is already an input or output of this command`,
      );
    taken.push(identity);
  }
}

/** The same for a command's report and capture, and that the report's format can be written. */
export function checkOutputs(
  options: OutputOptions & { save?: string },
  formats: readonly string[],
  inputs?: readonly (string | undefined)[],
): void {
  formatOf(options, formats);
  checkWritable(options, inputs);
}

type Producer = (write: (text: string) => void) => void | Promise<void>;

async function writeToStream(descriptor: number, name: string, produce: Producer): Promise<void> {
  let isClosed = false;
  await produce((text) => {
    try {
      if (!isClosed) writeAll(descriptor, text);
    } catch (error) {
      // The reader has had enough. The work goes on, so that the exit code still tells the truth.
      if (errorCode(error) !== "EPIPE") throw cannotWrite(name, error);
      isClosed = true;
    }
  });
}

/** A file appears whole or not at all: it is written beside its place and then renamed. */
export async function writeOutput(path: string | undefined, produce: Producer): Promise<void> {
  if (path === undefined || isStandardOutput(path)) return writeToStream(STDOUT, "to standard output", produce);
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = realPathOf(path);
  const draft =
    existing && !existing.isFile()
      ? undefined
      : join(dirname(target), `.${basename(target).slice(0, 100)}.${process.pid}.tmp`);
  const discard = (): void => (draft ? rmSync(draft, { force: true }) : undefined);
  const withdraw = onInterrupt(discard);
  try {
    const descriptor = draft ? openSync(draft, "wx", existing?.mode) : openSync(path, "w");
    await writeToStream(descriptor, path, produce).finally(() => closeSync(descriptor));
    if (draft) renameSync(draft, target);
  } catch (error) {
    if (errorCode(error) !== "EEXIST" && draft && existsSync(draft)) discard();
    throw errorCode(error) ? cannotWrite(path, error) : error;
  } finally {
    withdraw();
  }
}
