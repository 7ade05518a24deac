import { getSystemErrorMap } from "node:util";
import { messageOf } from "../util/errors.ts";

/** The cause of a failed system call, such as "permission denied", without the path that Node puts in its message. */
export function describeError(error: unknown): string {
  const { errno = 0 } = Object(error) as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}
