/** Bad usage or input. The CLI prints the message alone and exits 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** The `code` of a system error, such as `ENOENT`. Empty for any other error. */
export function errorCode(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of `operation`, or undefined if it throws. For calls whose error says no more than "no". */
export function unlessItThrows<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
