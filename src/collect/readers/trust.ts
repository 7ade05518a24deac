import { probes } from "../../catalogue/generated/probes.ts";
import { commonName } from "../../formats/distinguished-name.ts";
import { CUT } from "../../model/outcome.ts";
import { redactPath } from "../../redact/values.ts";
import { TRUSTED_FILE } from "../../sources/trust.ts";
import { digest } from "../../util/digest.ts";
import type { ReadContext } from "../read-context.ts";
import { findAddedRoots } from "../trust/added-roots.ts";
import { decodeCertificate } from "../trust/certificates.ts";

/** Certificate files that were added to the box's store, or that a trust variable names. */
export async function readTrustedFiles(context: ReadContext): Promise<string[]> {
  const { trustFiles: most } = probes.collection.limits;
  const found = await findAddedRoots(context);
  if (found.length > most) context.recordOutcome(CUT);
  return found.slice(0, most).map(({ path, added }) => {
    return TRUSTED_FILE.format({
      path: redactPath(path),
      added: added?.length,
      digest: added?.length ? digest(added.join()) : undefined,
      // A private root is appended to a bundle, so it is the last.
      subject: commonName(decodeCertificate(added?.at(-1) ?? "")?.subject) || undefined,
    });
  });
}
