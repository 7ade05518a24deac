import { getSystemErrorMap } from "node:util";
import { messageOf } from "../util/errors.ts";

/** The cause of a failed system call, such as "permission denied", without the path that Node puts in its message. */
export function describeError(error: unknown): string {
  const { errno = 0 } = Object(error) as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

/** The result of `operation`, or undefined if it throws. For calls whose error says no more than "no". */
export function unlessItThrows<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
