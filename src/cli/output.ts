import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { onInterrupt } from "../collect/interrupt.ts";
import { describeError } from "../collect/system-errors.ts";
import type { PrivacyOptions } from "../privacy/choices.ts";
import { errorCode, InputError, unlessItThrows } from "../util/errors.ts";
import { compact, listOf } from "../util/text.ts";
import { STDIN, STDOUT, writeAll } from "./descriptors.ts";

export interface OutputOptions extends PrivacyOptions {
  format?: string;
  output?: string;
  save?: string;
}

const BY_EXTENSION: Record<string, string> = {
  ".md": "md",
  ".json": "json",
  ".html": "html",
  ".xml": "junit",
  ".sarif": "sarif",
};

/** The format that --format names, or else the one that the extension of --output implies. */
export function formatOf<Choice extends string>(
  { format, output = "" }: OutputOptions,
  choices: readonly Choice[],
): Choice {
  const ending = extname(output).toLowerCase();
  const wanted = format ?? BY_EXTENSION[ending] ?? "text";
  const choice = choices.find((candidate) => candidate === wanted);
  if (choice) return choice;
  throw new InputError(
    `a file ending in ${ending} asks for ${wanted}, which this command lacks; give --format ${listOf(choices, "or")}`,
  );
}

/** Rejects an --output name such as `x.json` where the output is always something else, such as YAML. */
export function refuseFormatEnding({ output = "" }: OutputOptions, reason: string): void {
  const ending = extname(output).toLowerCase();
  const wanted = BY_EXTENSION[ending];
  if (wanted) throw new InputError(`a file ending in ${ending} asks for ${wanted}, but ${reason}; choose another name`);
}

type Producer = (write: (text: string) => void) => void | Promise<void>;

export function isStandardOutput(path: string | undefined): boolean {
  return path === "-" || path === "/dev/stdout";
}

/** With `--save -` standard output is the capture's, so a report is written only to a file. */
export function hasRoomForReport({ output, save }: OutputOptions): boolean {
  return output !== undefined || !isStandardOutput(save);
}

function cannotWrite(path: string, error: unknown): InputError {
  return error instanceof InputError ? error : new InputError(`cannot write ${path}: ${describeError(error)}`);
}

/** Resolves links. A new file, standard input or a pipe keeps the path that it was given. */
export function realPathOf(path: string): string {
  return unlessItThrows(() => realpathSync(path)) ?? resolve(path);
}

/** The file that writing to `path` would replace or create. It may lie behind a link whose target is not there yet. */
function destinationOf(path: string): string {
  // This throws on a loop of links, so the recursion ends.
  if (statSync(path, { throwIfNoEntry: false })) return realPathOf(path);
  const folder = realpathSync.native(dirname(path));
  const target = unlessItThrows(() => readlinkSync(path));
  return target ? destinationOf(resolve(folder, target)) : join(folder, basename(path));
}

/** A key that is equal for all links and descriptors of one file. For a new file, it is the path. */
function identityOf(file: string | number): string | undefined {
  const stats = unlessItThrows(() => (typeof file === "number" ? fstatSync(file) : statSync(file)));
  if (!stats) return typeof file === "number" ? undefined : unlessItThrows(() => destinationOf(file));
  // A terminal or a pipe may be read and written at once.
  return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

function checkMayCreate(path: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (!path) throw new InputError('cannot write "": it is no file name');
    if (existing?.isDirectory()) throw new InputError(`cannot write "${path}": it is a directory`);
    if (existing) accessSync(path, constants.W_OK);
    if (!existing || existing.isFile()) accessSync(dirname(destinationOf(path)), constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Throws if an output cannot be written, or would overwrite an input. Commands call it before they do any work. */
export function checkWritable({ output, save }: OutputOptions, inputs: readonly string[]): void {
  if (isStandardOutput(output) && isStandardOutput(save))
    throw new InputError("the capture and the report cannot both go to standard output");
  const report = hasRoomForReport({ output, save }) ? (output ?? "-") : undefined;
  const outputs = [report, save].filter((path) => path !== undefined);
  const taken = compact(inputs).map((path) => identityOf(path === "-" ? STDIN : path));
  for (const path of outputs) {
    const isFile = !isStandardOutput(path);
    if (isFile) checkMayCreate(path);
    const identity = identityOf(isFile ? path : STDOUT);
    const name = isFile ? path : "to standard output";
    if (identity && taken.includes(identity))
      throw new InputError(`cannot write ${name}: it is already an input or output of this command`);
    taken.push(identity);
  }
}

async function writeToStream(descriptor: number, name: string, produce: Producer): Promise<void> {
  let isClosed = false;
  await produce((text) => {
    try {
      if (!isClosed) writeAll(descriptor, text);
    } catch (error) {
      // EPIPE means that the reader closed the pipe. The work continues, so that the exit code is still right.
      if (errorCode(error) !== "EPIPE") throw cannotWrite(name, error);
      isClosed = true;
    }
  });
}

/** Writes to a file or to standard output. A regular file is written under a temporary name and then renamed. */
export async function writeOutput(path: string | undefined, produce: Producer): Promise<void> {
  if (path === undefined || isStandardOutput(path)) return writeToStream(STDOUT, "to standard output", produce);
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = destinationOf(path);
  const isRegular = !existing || existing.isFile();
  const temporaryName = `.${basename(target).slice(0, 100)}.${process.pid}.tmp`;
  const temporary = isRegular ? join(dirname(target), temporaryName) : undefined;
  const discard = (): void => (temporary ? rmSync(temporary, { force: true }) : undefined);
  const removeCleanup = onInterrupt(discard);
  try {
    const descriptor = temporary ? openSync(temporary, "wx", existing?.mode) : openSync(path, "w");
    await writeToStream(descriptor, path, produce).finally(() => closeSync(descriptor));
    if (temporary) renameSync(temporary, target);
  } catch (error) {
    if (errorCode(error) !== "EEXIST" && temporary && existsSync(temporary)) discard();
    throw errorCode(error) ? cannotWrite(path, error) : error;
  } finally {
    removeCleanup();
  }
}

export function writeText(path: string | undefined, text: string): Promise<void> {
  return writeOutput(path, (write) => write(text));
}
