import type { X509Certificate } from "node:crypto";
import { createSecureContext, type SecureContext } from "node:tls";
import { parseCertificates } from "../../formats/pem.ts";
import type { Attempt } from "../../sources/tls.ts";
import { compact } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { Environment } from "../read-context.ts";
import { decodeCertificate, nodeRoots, trustedFiles } from "../trust/certificates.ts";
import { wasEverPublic } from "../trust/public-roots.ts";
import { BUNDLE_BYTES, ShippedRoots } from "../trust/shipped-roots.ts";

/** OpenSSL and Go look here unless SSL_CERT_DIR says otherwise. */
const DEFAULT_FOLDER = "/etc/ssl/certs";

function isSignedBy(certificate: X509Certificate, issuer: X509Certificate): boolean {
  return certificate.checkIssued(issuer) && certificate.verify(issuer.publicKey);
}

/** Verifies signatures up from the leaf, so a server gains nothing by sending a root that did not sign its chain. */
function isAnchoredIn(roots: readonly X509Certificate[], chain: readonly X509Certificate[]): boolean {
  const broken = chain.findIndex((link, i) => i > 0 && !(link.ca && isSignedBy(chain[i - 1] as X509Certificate, link)));
  const signed = broken < 0 ? chain : chain.slice(0, broken);
  return signed.some((link) => roots.some((root) => link.raw.equals(root.raw) || (root.ca && isSignedBy(link, root))));
}

/** The public roots, and the roots that were added to this box. */
export interface TrustStore {
  /** Both sets, for the TLS library's own checks of dates and names. It is slow to make, so attempts share it. */
  context: SecureContext;
  judge: (chain: readonly X509Certificate[]) => NonNullable<Attempt["trust"]>;
}

export async function readTrustStore(files: Files, environment: Environment): Promise<TrustStore> {
  const shipped = new ShippedRoots(files);
  const publicSet = new Set([...(await nodeRoots()), ...shipped.certificates]);
  const trustedSet = new Set<string>();
  const trusted = trustedFiles(files, { ...environment, SSL_CERT_DIR: environment.SSL_CERT_DIR || DEFAULT_FOLDER });
  for (const { path, kind } of [...trusted, ...shipped.modifiedFiles.map((path) => ({ path, kind: "custom" }))]) {
    const text = files.read(path, BUNDLE_BYTES).value ?? "";
    const isShipped = kind === "system" && shipped.isIntact(path, text);
    for (const root of parseCertificates(text)) (isShipped || wasEverPublic(root) ? publicSet : trustedSet).add(root);
  }
  const publicRoots = compact([...publicSet].map(decodeCertificate));
  const addedRoots = compact([...trustedSet].filter((root) => !publicSet.has(root)).map(decodeCertificate));
  return {
    context: createSecureContext({ ca: [...publicRoots, ...addedRoots].map((root) => root.toString()) }),
    judge(chain) {
      if (isAnchoredIn(publicRoots, chain)) return "public";
      return isAnchoredIn(addedRoots, chain) ? "added" : "none";
    },
  };
}
