import { withCustomSignatures } from "./custom-signatures.ts";
import signatures from "./generated/signatures.json";
import type { Catalogue, DetectedSignature, Signature } from "./types.ts";

/** The build has validated them. */
export const builtInSignatures = signatures as unknown as Signature[];

/** The built-in signatures, followed by any that the user supplied. */
export function buildCatalogue(extra: readonly Signature[] = []): Catalogue {
  const all = withCustomSignatures(builtInSignatures, extra);
  return {
    vmms: all.filter((entry) => entry.kind === "vmm"),
    containers: all.filter((entry) => entry.kind === "container"),
    platforms: all.filter((entry) => entry.kind === "platform"),
    programs: all.filter((entry) => entry.kind === "program"),
  };
}

/** The entries that are recognised by signals, which is all but the programs. */
export function detectable(catalogue: Catalogue): DetectedSignature[] {
  return [...catalogue.vmms, ...catalogue.containers, ...catalogue.platforms];
}
