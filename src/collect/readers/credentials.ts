import { classifyCredential } from "../../formats/credential-file.ts";
import type { ValuesOf } from "../../model/records.ts";
import { isPlaceholder } from "../../redact/values.ts";
import { CREDENTIAL } from "../../sources/credentials.ts";
import { findKit } from "../kit/find-kit.ts";
import type { ReadContext } from "../read-context.ts";
import { statEach, statPaths, statValues } from "./stat.ts";

const MAX_FILE_BYTES = 64 * 1024;

/** Opens the file only with --inspect-credentials, and keeps only the kinds and the lifetime of its credentials. */
function inspect(path: string, { files, settings }: ReadContext): ValuesOf<typeof CREDENTIAL> {
  if (!settings.inspectCredentials) return {};
  const read = files.ignoring("any", "an unknown lifetime is never treated as short").read(path, MAX_FILE_BYTES);
  if (read.value === undefined) return {};
  if (isPlaceholder(read.value.trim())) return { kinds: "placeholder" };
  const { kinds, lifetime } = classifyCredential(read.value);
  // The part that was not read could hold a long-lived key.
  if (read.status === "truncated" && lifetime !== "long-lived") return {};
  return { lifetime, kinds: kinds.join(",") || undefined };
}

export async function readCredentials(context: ReadContext): Promise<string[]> {
  const { files, settings } = context;
  const kit = await context.ignoring("any", "the `kit` source records what could not be followed").shared(findKit);
  const usual = statPaths(settings.plan.credentials, context).map(([path]) => path);
  return statEach([...(settings.credential ?? []), ...usual, ...kit.credentials], files).map(([path, stats]) =>
    CREDENTIAL.format({ ...statValues(path, stats, context.files), ...inspect(path, context) }),
  );
}
