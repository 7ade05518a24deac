import { listProbes, probesDocument } from "../../report/catalogue-documents.ts";
import { show } from "../show.ts";
import { type CommonOptions, startCommand } from "../start-command.ts";

export async function probesCommand(options: CommonOptions): Promise<number> {
  const { plan } = await startCommand(options);
  await show({ schemaVersion: 1, sources: listProbes(plan) }, ({ sources }) => probesDocument(sources), options);
  return 0;
}
