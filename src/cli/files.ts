import { closeSync, openSync, readSync } from "node:fs";
import { describeError } from "../collect/system-errors.ts";
import { decodeText } from "../input/decode.ts";
import { errorCode, InputError } from "../util/errors.ts";
import { LIMITS } from "../util/limits.ts";
import { STDIN, whenReady } from "./descriptors.ts";

const chunk = Buffer.allocUnsafeSlow(256 * 1024);

export function displayName(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** Stops just past the size limit, so that endless input, such as a pipe from `yes`, cannot fill the memory. */
function readBytes(path: string): Buffer {
  const descriptor = path === "-" ? STDIN : openSync(path, "r");
  try {
    const parts: Buffer[] = [];
    for (let total = 0; total <= LIMITS.inputBytes; ) {
      const bytesRead = whenReady(() => readSync(descriptor, chunk));
      if (!bytesRead) break;
      parts.push(Buffer.from(chunk.subarray(0, bytesRead)));
      total += bytesRead;
    }
    return Buffer.concat(parts);
  } finally {
    if (descriptor !== STDIN) closeSync(descriptor);
  }
}

/** Reads and interprets a user's file. An error about the file is prefixed with its name. */
export function interpretFile<T>(path: string, interpret: (bytes: Buffer) => T): T {
  try {
    return interpret(readBytes(path));
  } catch (error) {
    if (!(error instanceof InputError) && !errorCode(error)) throw error;
    throw new InputError(`${displayName(path)}: ${describeError(error)}`);
  }
}

export function readTextFile(path: string): string {
  return interpretFile(path, decodeText);
}
