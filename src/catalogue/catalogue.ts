import { builtInSignatures } from "./generated/signatures.ts";
import { withOwnSignatures } from "./own-signatures.ts";
import type { Catalogue, DetectedSignature, Signature } from "./types.ts";

/** The built-in signatures, followed by any that the user supplied. */
export function buildCatalogue(extra: readonly Signature[] = []): Catalogue {
  const all = withOwnSignatures(builtInSignatures, extra);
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
