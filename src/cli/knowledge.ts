import { buildCatalogue } from "../catalogue/catalogue.ts";
import { type Plan, planFor } from "../catalogue/plan.ts";
import type { Catalogue, Signature } from "../catalogue/types.ts";
import { plan } from "../generated/plan.ts";
import { builtInSignatures } from "../generated/signatures.ts";

export interface SignatureOptions {
  signatures?: string[];
}

export interface Knowledge {
  catalogue: Catalogue;
  plan: Plan;
}

/** Collection needs only the plan, which the build works out. */
const BUILT_IN: Knowledge = {
  plan,
  get catalogue() {
    return buildCatalogue();
  },
};

async function vendorSignatures(paths: readonly string[]): Promise<Signature[]> {
  const [{ loadSignatures }, { readTextFile }] = await Promise.all([
    import("../catalogue/load.ts"),
    import("./files.ts"),
  ]);
  return loadSignatures(
    paths.map((name) => ({ name, text: readTextFile(name) })),
    builtInSignatures(),
  );
}

/** The catalogue with any --signatures added. yaml and zod load only if there are some. */
export async function loadKnowledge({ signatures = [] }: SignatureOptions): Promise<Knowledge> {
  if (!signatures.length) return BUILT_IN;
  const catalogue = buildCatalogue(await vendorSignatures(signatures));
  return { catalogue, plan: planFor(catalogue) };
}
