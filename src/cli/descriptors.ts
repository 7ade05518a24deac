import { writeSync } from "node:fs";
import { errorCode } from "../util/errors.ts";

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** Repeats a read or write that found a non-blocking descriptor busy. */
export function whenReady<T>(operation: () => T): T {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      // Sleep for 2 ms.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** Writes every byte before returning, so that output is never cut short at exit. */
export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
}
