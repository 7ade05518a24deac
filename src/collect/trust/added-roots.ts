import type { ReadContext } from "../read-context.ts";
import { decodeCertificate, nodeRoots, type TrustedFile, trustedFiles } from "./certificates.ts";
import { BUNDLE_BYTES, ShippedRoots } from "./shipped-roots.ts";

/** Every public root is made to last 15 years or more. mkcert, mitmproxy and most recipes give 10 or fewer. */
const MIN_PUBLIC_LIFE_MS = 14 * 365 * 86_400_000;

export interface AddedRoots {
  path: string;
  /** Undefined if the file could not be read. */
  added: string[] | undefined;
}

function isShortLived(base64: string): boolean {
  const { validFrom = "", validTo = "" } = decodeCertificate(base64) ?? {};
  return Date.parse(validTo) - Date.parse(validFrom) < MIN_PUBLIC_LIFE_MS;
}

/** The roots that are not public, by file. One that a bundle merely repeats is told once, where it came from. */
export async function findAddedRoots(context: ReadContext): Promise<AddedRoots[]> {
  const { files, environment } = context;
  const shipped = new ShippedRoots(files);
  const strays = shipped.strays.map((path): TrustedFile => ({ path, kind: "folder" }));
  const told = new Set<string>();
  let ofNode: Set<string> | undefined;

  async function addedIn({ path, kind }: TrustedFile, text: string): Promise<string[]> {
    const isIntact = shipped.isIntact(files.followed(path) ?? path, text);
    if (kind === "system" && isIntact) return [];
    const fresh = shipped.othersIn(text).filter((root) => kind === "own" || !told.has(root));
    if (!fresh.length) return [];
    ofNode ??= await nodeRoots();
    const unknown = fresh.filter((root) => !ofNode?.has(root));
    if (kind !== "vendored" && (kind !== "system" || shipped.certificates.size)) return unknown;
    // With no list of the bundle's own age, an unknown root may be a public one that Node lacks.
    const certain = unknown.filter(isShortLived);
    if (isIntact === false && unknown.length && !certain.length)
      context.recordOutcome({
        status: "skipped",
        path,
        note: "it was changed, and no list tells which of its roots are public",
      });
    return certain;
  }

  const found: AddedRoots[] = [];
  for (const file of [...strays, ...trustedFiles(files, environment)]) {
    const text = files.read(file.path, BUNDLE_BYTES).value;
    const added = text === undefined ? undefined : await addedIn(file, text);
    for (const root of added ?? []) told.add(root);
    if (file.kind === "own" || added?.length) found.push({ path: file.path, added });
  }
  return found;
}
