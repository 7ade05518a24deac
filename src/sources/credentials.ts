import type { ValuesOf } from "../capture/records.ts";
import type { ReadContext } from "../collect/read-context.ts";
import { classifyCredential } from "../formats/credential-file.ts";
import type { SourceModules } from "./shared/module.ts";
import { shownModes } from "./shared/shown.ts";
import { statReader, statRecord } from "./shared/stat-reader.ts";

export const CREDENTIAL = statRecord("credentials");
export const RUNTIME_SOCKET = statRecord("runtime-sockets");

const CREDENTIAL_BYTES = 64 * 1024;

/** A file is opened only for --inspect-credentials, and only its class is kept. */
function inspect(path: string, { files, settings }: ReadContext): ValuesOf<typeof CREDENTIAL> {
  const read = settings.inspectCredentials
    ? files.ignoring("any", "a lifetime that is not known is never taken for a short one").read(path, CREDENTIAL_BYTES)
    : undefined;
  if (read?.value === undefined) return {};
  const { kinds, lifetime } = classifyCredential(read.value);
  // A lasting key could lie in the part that was not read.
  return read.status === "ok" || lifetime === "long-lived" ? { lifetime, kinds: kinds.join(",") || undefined } : {};
}

export default {
  credentials: {
    show: ({ facts }) => [shownModes(facts.credentialFiles)],
    records: [CREDENTIAL],
    reader: statReader(CREDENTIAL, { pathsOf: (_spec, plan) => plan.credentials, inspect }),
  },
  // Whoever can write to one holds the runtime's own rights, so it is a credential too.
  "runtime-sockets": { records: [RUNTIME_SOCKET], reader: statReader(RUNTIME_SOCKET) },
} satisfies SourceModules;
