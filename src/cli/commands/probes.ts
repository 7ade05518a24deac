import { listProbes, probesDocument } from "../../report/catalogue-documents.ts";
import { FORMATS } from "../../report/render/formats.ts";
import { loadCatalogue, type SignatureOptions } from "../load-catalogue.ts";
import { checkOutputs, type OutputOptions } from "../output.ts";
import { show } from "../show.ts";

export async function probesCommand(options: OutputOptions & SignatureOptions): Promise<number> {
  checkOutputs(options, FORMATS, options.signatures);
  const { plan } = await loadCatalogue(options);
  await show({ schemaVersion: 1, sources: listProbes(plan) }, ({ sources }) => probesDocument(sources), options);
  return 0;
}
