import { createHash } from "node:crypto";
import { posix } from "node:path";
import { probes } from "../../catalogue/generated/probes.ts";
import { type Checksum, parsePackageFiles } from "../../formats/package-files.ts";
import { parseCertificates } from "../../formats/pem.ts";
import type { Files } from "../files.ts";

export const BUNDLE_BYTES = 4 * 1024 * 1024;
const MANIFEST_BYTES = 16 * 1024 * 1024;

function matches(text: string, { algorithm, hex }: Checksum): boolean {
  try {
    return createHash(algorithm).update(text).digest("hex") === hex;
  } catch {
    // In FIPS mode there is no MD5, and the file's name in the list must do.
    return true;
  }
}

/** The public roots that the distribution installed, held against the package manager's record where there is one. */
export class ShippedRoots {
  /** Files among the distribution's that it did not install, or that have changed since. */
  readonly strays: string[] = [];
  /** The text of each file that is as it was installed. */
  private readonly texts = new Set<string>();
  private parsed?: Set<string>;
  private readonly installed: Map<string, Checksum>;

  constructor(files: Files) {
    const { shippedRoots, rootManifests } = probes.collection;
    this.installed = parsePackageFiles(rootManifests.map((path) => files.read(path, MANIFEST_BYTES).value).join("\n"));
    const recordedFolders = new Set([...this.installed.keys()].map((path) => posix.dirname(path)));
    for (const path of shippedRoots.flatMap((pattern) => files.expand(pattern).value ?? [])) {
      const text = files.read(path, BUNDLE_BYTES).value ?? "";
      if (text && recordedFolders.has(posix.dirname(path)) && !this.isIntact(path, text)) this.strays.push(path);
      else this.texts.add(text);
    }
  }

  get certificates(): ReadonlySet<string> {
    this.parsed ??= new Set([...this.texts].flatMap(parseCertificates));
    return this.parsed;
  }

  /** The certificates in PEM text that are not among them. Most bundles are the shipped files joined, and need no parsing. */
  othersIn(text: string): string[] {
    const unmatched = text.split(/^(?=-----BEGIN)/m).filter((piece) => !this.texts.has(piece));
    return unmatched.flatMap(parseCertificates).filter((root) => !this.certificates.has(root));
  }

  /** Undefined if no package installed the file. */
  isIntact(path: string, text: string): boolean | undefined {
    const checksum = this.installed.get(path);
    return checksum && matches(text, checksum);
  }
}
