import { fileFacts, fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";
import { shownModes } from "./shared/shown.ts";

export const CREDENTIAL = fileRecord("credentials");
export const RUNTIME_SOCKET = fileRecord("runtime-sockets");

export default {
  credentials: { records: [CREDENTIAL], show: ({ sources }) => [shownModes(fileFacts(sources, CREDENTIAL))] },
  // Whoever can write to one holds the runtime's own rights, so it is a credential too.
  "runtime-sockets": { records: [RUNTIME_SOCKET] },
} satisfies SourceModules;
