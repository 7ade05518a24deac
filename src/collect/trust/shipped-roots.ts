import { createHash } from "node:crypto";
import { posix } from "node:path";
import { probes } from "../../catalogue/probes.ts";
import { type Checksum, parsePackageFiles } from "../../formats/package-files.ts";
import { parseCertificates } from "../../formats/pem.ts";
import { unlessItThrows } from "../../util/errors.ts";
import type { Files } from "../files.ts";

export const BUNDLE_BYTES = 4 * 1024 * 1024;
const MANIFEST_BYTES = 16 * 1024 * 1024;

function hasChecksum(text: string, { algorithm, hex }: Checksum): boolean {
  // FIPS mode has no MD5, so there it is enough that the package lists the file.
  return unlessItThrows(() => createHash(algorithm).update(text).digest("hex") === hex) ?? true;
}

/** The public roots that the distribution installed, checked against the package manager's checksums if it has any. */
export class ShippedRoots {
  /** Files in the distribution's folders that were added or changed after it installed them. */
  readonly modifiedFiles: string[] = [];
  /** The text of each file that is as it was installed. */
  private readonly texts = new Set<string>();
  private parsed?: Set<string>;
  private packagedFolders?: Set<string>;
  private readonly installed: Map<string, Checksum>;

  constructor(files: Files) {
    const { shippedRoots, rootManifests } = probes.collection;
    this.installed = parsePackageFiles(rootManifests.map((path) => files.read(path, MANIFEST_BYTES).value).join("\n"));
    for (const path of shippedRoots.flatMap((pattern) => files.expand(pattern).value ?? [])) {
      const text = files.read(path, BUNDLE_BYTES).value ?? "";
      if (text && !this.isIntact(path, text) && this.isInPackagedFolder(path)) this.modifiedFiles.push(path);
      else this.texts.add(text);
    }
  }

  get certificates(): ReadonlySet<string> {
    this.parsed ??= new Set([...this.texts].flatMap(parseCertificates));
    return this.parsed;
  }

  /** The certificates in PEM text that were not shipped. Text that equals a shipped file is not parsed again. */
  unshippedIn(text: string): string[] {
    const unmatched = text.split(/^(?=-----BEGIN)/m).filter((piece) => !this.texts.has(piece));
    return unmatched.flatMap(parseCertificates).filter((root) => !this.certificates.has(root));
  }

  /** Undefined if no package installed the file. */
  isIntact(path: string, text: string): boolean | undefined {
    const checksum = this.installed.get(path);
    return checksum && hasChecksum(text, checksum);
  }

  private isInPackagedFolder(path: string): boolean {
    this.packagedFolders ??= new Set([...this.installed.keys()].map((installed) => posix.dirname(installed)));
    return this.packagedFolders.has(posix.dirname(path));
  }
}
