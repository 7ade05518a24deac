import type { Signature } from "./types.ts";

/** A user's entry replaces a built-in one of the same id, so that their file keeps working when that id is added. */
export function withOwnSignatures(builtIn: readonly Signature[], own: readonly Signature[]): Signature[] {
  return [...builtIn.filter(({ id }) => !own.some((entry) => entry.id === id)), ...own];
}
