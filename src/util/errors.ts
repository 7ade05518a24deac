/** Bad usage or input. The CLI prints the message alone and exits 2. */
export class InputError extends Error {
  override name = "InputError";
}

export function errorCode(error: unknown): string {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : "";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
