import type { Signature } from "./types.ts";

/** A user's entry replaces a built-in one of the same id, so that their file keeps working when that id is added. */
export function withCustomSignatures(builtIn: readonly Signature[], custom: readonly Signature[]): Signature[] {
  return [...builtIn.filter(({ id }) => !custom.some((entry) => entry.id === id)), ...custom];
}
