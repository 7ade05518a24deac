import { probes } from "../../catalogue/probes.ts";
import { commonName } from "../../formats/distinguished-name.ts";
import { redactPath, redactTunnels } from "../../redact/values.ts";
import { ROOT, TRUSTED_FILE } from "../../sources/trust.ts";
import { digest } from "../../util/digest.ts";
import { unique } from "../../util/text.ts";
import type { ReadContext } from "../read-context.ts";
import { decodeCertificate, nodeRoots, type TrustedFile, trustedFiles } from "../trust/certificates.ts";
import { wasEverPublic } from "../trust/public-roots.ts";
import { BUNDLE_BYTES, ShippedRoots } from "../trust/shipped-roots.ts";

/** Public roots are now made to last 15 years or more. mkcert, mitmproxy and most recipes give 10 or fewer. */
const MIN_PUBLIC_LIFETIME_MS = 14 * 365 * 86_400_000;
const { trustFiles: MAX_FILES, trustRoots: MAX_ROOTS } = probes.collection.limits;

interface Roots {
  /** Missing if the file could not be read. */
  added?: string[];
  /** They are in no list, but could be public roots that are newer than the lists. */
  unknown?: string[];
}

function isShortLived(base64: string): boolean {
  const { validFrom = "", validTo = "" } = decodeCertificate(base64) ?? {};
  return Date.parse(validTo) - Date.parse(validFrom) < MIN_PUBLIC_LIFETIME_MS;
}

/** The roots that are not public, by file. A root that a bundle repeats is reported only for the file it came from. */
async function findAddedRoots(context: ReadContext): Promise<(Roots & { path: string })[]> {
  const { files, environment } = context;
  const shipped = new ShippedRoots(files);
  const modifiedFiles = shipped.modifiedFiles.map((path): TrustedFile => ({ path, kind: "folder" }));
  const reported = new Set<string>();
  let nodeRootSet: Set<string> | undefined;

  async function rootsIn({ path, kind }: TrustedFile, text: string): Promise<Roots> {
    if (kind === "system" && shipped.isIntact(files.realPath(path) ?? path, text)) return { added: [] };
    const unreported = shipped.unshippedIn(text).filter((root) => kind === "custom" || !reported.has(root));
    const unlisted = unique(unreported).filter((root) => !wasEverPublic(root));
    if (!unlisted.length) return { added: [] };
    nodeRootSet ??= await nodeRoots();
    const strangers = unlisted.filter((root) => !nodeRootSet?.has(root));
    const hasNoReferenceList = kind === "vendored" || (kind === "system" && !shipped.certificates.size);
    if (!hasNoReferenceList) return { added: strangers };
    const unknown = strangers.filter((root) => !isShortLived(root));
    if (unknown.length)
      context.recordOutcome({ status: "skipped", path, note: "no list tells whether some of its roots are public" });
    return { added: strangers.filter(isShortLived), unknown };
  }

  const found: (Roots & { path: string })[] = [];
  for (const file of [...modifiedFiles, ...trustedFiles(files, environment)]) {
    const text = files.read(file.path, BUNDLE_BYTES).value;
    const roots = text === undefined ? {} : await rootsIn(file, text);
    const all = [...(roots.added ?? []), ...(roots.unknown ?? [])];
    for (const root of all) reported.add(root);
    if (file.kind === "custom" || all.length) found.push({ path: file.path, ...roots });
  }
  return found;
}

function nameOf(root: string | undefined): string {
  return redactTunnels(commonName(decodeCertificate(root ?? "")?.subject));
}

/** Certificate files that were added to the box's store, or that a trust variable names. */
export async function readTrust(context: ReadContext): Promise<string[]> {
  const namesOf = (roots: string[] = []): string[] => context.truncate(roots, MAX_ROOTS).map(nameOf);
  return context.truncate(await findAddedRoots(context), MAX_FILES).flatMap(({ path, added, unknown }) => [
    TRUSTED_FILE.format({
      path: redactPath(path),
      added: added?.length,
      digest: added?.length ? digest(added.join()) : undefined,
      // A private root is appended to a bundle, so the last one is named.
      subject: nameOf(added?.at(-1)) || undefined,
    }),
    ...namesOf(added?.slice(0, -1)).map((name) => ROOT.format({ alsoAdded: name })),
    ...namesOf(unknown).map((name) => ROOT.format({ unknown: name })),
  ]);
}
