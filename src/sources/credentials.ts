import { fileFacts, fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";
import { statBlock } from "./shared/shown.ts";

export const CREDENTIAL = fileRecord("credentials");
export const RUNTIME_SOCKET = fileRecord("runtime-sockets");

export default {
  credentials: { records: [CREDENTIAL], show: ({ sources }) => [statBlock(fileFacts(sources, CREDENTIAL))] },
  // Write access to a container runtime's socket grants the runtime's privileges, so it counts as a credential.
  "runtime-sockets": { records: [RUNTIME_SOCKET] },
} satisfies SourceModules;
