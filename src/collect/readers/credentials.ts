import { classifyCredential } from "../../formats/credential-file.ts";
import type { ValuesOf } from "../../model/records.ts";
import { CREDENTIAL } from "../../sources/credentials.ts";
import type { ReadContext } from "../read-context.ts";
import { statPaths, statValues } from "./stat.ts";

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

export function readCredentials(context: ReadContext): string[] {
  return statPaths(context.settings.plan.credentials, context).map(([path, stats]) =>
    CREDENTIAL.format({ ...statValues(path, stats, context.files), ...inspect(path, context) }),
  );
}
