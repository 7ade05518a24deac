import { probes } from "../../catalogue/probes.ts";
import { commonName } from "../../formats/distinguished-name.ts";
import { redactPath } from "../../redact/values.ts";
import { TRUSTED_FILE } from "../../sources/trust.ts";
import { digest } from "../../util/digest.ts";
import type { ReadContext } from "../read-context.ts";
import { decodeCertificate, nodeRoots, type TrustedFile, trustedFiles } from "../trust/certificates.ts";
import { BUNDLE_BYTES, ShippedRoots } from "../trust/shipped-roots.ts";

/** Every public root is made to last 15 years or more. mkcert, mitmproxy and most recipes give 10 or fewer. */
const MIN_PUBLIC_LIFETIME_MS = 14 * 365 * 86_400_000;

interface AddedRoots {
  path: string;
  /** Undefined if the file could not be read. */
  added: string[] | undefined;
}

function isShortLived(base64: string): boolean {
  const { validFrom = "", validTo = "" } = decodeCertificate(base64) ?? {};
  return Date.parse(validTo) - Date.parse(validFrom) < MIN_PUBLIC_LIFETIME_MS;
}

/** The roots that are not public, by file. A root that a bundle repeats is reported only for the file it came from. */
async function findAddedRoots(context: ReadContext): Promise<AddedRoots[]> {
  const { files, environment } = context;
  const shipped = new ShippedRoots(files);
  const modifiedFiles = shipped.modifiedFiles.map((path): TrustedFile => ({ path, kind: "folder" }));
  const reported = new Set<string>();
  let nodeRootSet: Set<string> | undefined;

  async function addedIn({ path, kind }: TrustedFile, text: string): Promise<string[]> {
    const isIntact = shipped.isIntact(files.realPath(path) ?? path, text);
    if (kind === "system" && isIntact) return [];
    const unreported = shipped.unshippedIn(text).filter((root) => kind === "custom" || !reported.has(root));
    if (!unreported.length) return [];
    nodeRootSet ??= await nodeRoots();
    const unknown = unreported.filter((root) => !nodeRootSet?.has(root));
    const hasNoReferenceList = kind === "vendored" || (kind === "system" && !shipped.certificates.size);
    if (!hasNoReferenceList) return unknown;
    // An unknown root may then be a public one that Node lacks, so only short-lived roots count as added.
    const shortLived = unknown.filter(isShortLived);
    if (isIntact === false && unknown.length && !shortLived.length)
      context.recordOutcome({
        status: "skipped",
        path,
        note: "it was changed, and no list tells which of its roots are public",
      });
    return shortLived;
  }

  const found: AddedRoots[] = [];
  for (const file of [...modifiedFiles, ...trustedFiles(files, environment)]) {
    const text = files.read(file.path, BUNDLE_BYTES).value;
    const added = text === undefined ? undefined : await addedIn(file, text);
    for (const root of added ?? []) reported.add(root);
    if (file.kind === "custom" || added?.length) found.push({ path: file.path, added });
  }
  return found;
}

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
