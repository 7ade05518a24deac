import { buildCatalogue, builtInSignatures } from "../catalogue/catalogue.ts";
import { type Plan, planFor } from "../catalogue/plan.ts";
import type { Catalogue, Signature } from "../catalogue/types.ts";
import type { Anonymizer } from "../privacy/anonymize.ts";
import { FORMATS } from "../report/render/formats.ts";
import { readTextFile } from "./files.ts";
import type { Input } from "./inputs.ts";
import { printMessage } from "./messages.ts";
import { checkWritable, formatOf, type OutputOptions } from "./output.ts";
import { anonymizerFor } from "./privacy.ts";

export interface CommonOptions extends OutputOptions {
  example?: string[];
  signatures?: string[];
}

export interface LoadedCatalogue {
  catalogue: Catalogue;
  plan: Plan;
}

export interface Started extends LoadedCatalogue {
  /** Set if the output gets stand-ins for names. */
  anonymizer?: Anonymizer;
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
export async function loadCatalogue({ signatures = [] }: CommonOptions): Promise<LoadedCatalogue> {
  const catalogue = buildCatalogue(signatures.length ? await userSignatures(signatures) : []);
  return { catalogue, plan: planFor(catalogue) };
}

/** The paths that a command reads, and so must not write. */
export function pathsRead(inputs: readonly Input[], { signatures = [] }: CommonOptions): string[] {
  return [...inputs.filter((input) => typeof input === "string"), ...signatures];
}

/** Throws if the options or the output's file are unusable, so that no work is wasted. Then loads what is needed. */
export async function startCommand(options: CommonOptions, inputs: readonly Input[] = []): Promise<Started> {
  const format = formatOf(options, FORMATS);
  checkWritable(options, pathsRead(inputs, options));
  const loaded = await loadCatalogue(options);
  return { ...loaded, anonymizer: await anonymizerFor(options, format, loaded.catalogue) };
}
