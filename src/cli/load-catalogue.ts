import { buildCatalogue, builtInSignatures } from "../catalogue/catalogue.ts";
import { type Plan, planFor } from "../catalogue/plan.ts";
import type { Catalogue, Signature } from "../catalogue/types.ts";
import { readTextFile } from "./files.ts";
import { printMessage } from "./messages.ts";

export interface SignatureOptions {
  signatures?: string[];
}

export interface LoadedCatalogue {
  catalogue: Catalogue;
  plan: Plan;
}

async function userSignatures(paths: readonly string[]): Promise<Signature[]> {
  const { loadSignatures } = await import("../catalogue/load.ts");
  const files = paths.map((name) => ({ name, text: readTextFile(name) }));
  const signatures = loadSignatures(files, builtInSignatures);
  for (const { id } of signatures.filter((entry) => builtInSignatures.some((builtIn) => builtIn.id === entry.id)))
    printMessage(`your signature "${id}" replaces the built-in one`);
  return signatures;
}

/** The catalogue with any --signatures added. yaml and zod load only if there are some. */
export async function loadCatalogue({ signatures = [] }: SignatureOptions): Promise<LoadedCatalogue> {
  const catalogue = buildCatalogue(signatures.length ? await userSignatures(signatures) : []);
  return { catalogue, plan: planFor(catalogue) };
}
