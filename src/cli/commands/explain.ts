import {
  explain,
  explainDocument,
  explanationIndexDocument,
  listExplanations,
} from "../../report/catalogue-documents.ts";
import { FORMATS } from "../../report/render/formats.ts";
import { loadCatalogue, type SignatureOptions } from "../load-catalogue.ts";
import { checkOutputs, type OutputOptions } from "../output.ts";
import { show } from "../show.ts";

export async function explainCommand(words: string[], options: OutputOptions & SignatureOptions): Promise<number> {
  checkOutputs(options, FORMATS, options.signatures);
  const { catalogue, plan } = await loadCatalogue(options);
  const explanations = words.length ? explain(words.join(" "), catalogue, plan) : listExplanations(catalogue, plan);
  const toDocument = words.length ? explainDocument : explanationIndexDocument;
  await show({ schemaVersion: 1, explanations }, () => toDocument(explanations), options);
  return 0;
}
