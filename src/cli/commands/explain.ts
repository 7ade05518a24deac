import {
  explain,
  explainDocument,
  explanationIndexDocument,
  listExplanations,
} from "../../report/catalogue-documents.ts";
import { show } from "../show.ts";
import { type CommonOptions, startCommand } from "../start-command.ts";

export async function explainCommand(words: string[], options: CommonOptions): Promise<number> {
  const { catalogue, plan } = await startCommand(options);
  const explanations = words.length ? explain(words.join(" "), catalogue, plan) : listExplanations(catalogue, plan);
  const toDocument = words.length ? explainDocument : explanationIndexDocument;
  await show({ schemaVersion: 1, explanations }, () => toDocument(explanations), options);
  return 0;
}
