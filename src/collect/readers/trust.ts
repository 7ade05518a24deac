import { probes } from "../../catalogue/probes.ts";
import { commonName } from "../../formats/distinguished-name.ts";
import { redactPath } from "../../redact/values.ts";
import { TRUSTED_FILE } from "../../sources/trust.ts";
import { digest } from "../../util/digest.ts";
import type { ReadContext } from "../read-context.ts";
import { findAddedRoots } from "../trust/added-roots.ts";
import { decodeCertificate } from "../trust/certificates.ts";

/** Certificate files that were added to the box's store, or that a trust variable names. */
export async function readTrust(context: ReadContext): Promise<string[]> {
  const found = context.truncate(await findAddedRoots(context), probes.collection.limits.trustFiles);
  return found.map(({ path, added }) =>
    TRUSTED_FILE.format({
      path: redactPath(path),
      added: added?.length,
      digest: added?.length ? digest(added.join()) : undefined,
      // A private root is appended to a bundle, so the last one is named.
      subject: commonName(decodeCertificate(added?.at(-1) ?? "")?.subject) || undefined,
    }),
  );
}
