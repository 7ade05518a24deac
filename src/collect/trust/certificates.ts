import { X509Certificate } from "node:crypto";
import { probes, SPECS } from "../../catalogue/probes.ts";
import { parseCertificates } from "../../formats/pem.ts";
import { pathsInVariable } from "../../formats/trust-variable.ts";
import { unlessItThrows } from "../../util/errors.ts";
import { globAny, isLiteral } from "../../util/glob.ts";
import { unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { Environment } from "../read-context.ts";

const { stockBundles, trustVariables } = probes.inference;
/** The links that `openssl rehash` makes, such as /etc/ssl/certs/4042bcee.0. */
const HASHED_NAME = /\/[\da-f]{8}\.\d+$/;
/**
 * `custom` was installed for this box. `folder` is in a folder that a variable names. `system` is built from the
 * distribution's roots. `vendored` is a program's own copy of the public roots, which may be older or newer than those.
 */
const KINDS = ["custom", "folder", "system", "vendored"] as const;

export interface TrustedFile {
  path: string;
  kind: (typeof KINDS)[number];
}

function filesNamedBy(path: string, files: Files): TrustedFile[] {
  const isStock = globAny(stockBundles, path);
  if (!files.stat(path).value?.isDirectory()) {
    if (!isStock) return [{ path, kind: "custom" }];
    return [{ path, kind: stockBundles.includes(path) ? "system" : "vendored" }];
  }
  const inside = (files.list(path).value ?? []).map((name) => `${path}/${name}`);
  // Hashed links go last, so that a certificate is reported under its own file name.
  const hashed = inside.filter((file) => HASHED_NAME.test(file));
  const named = inside.filter((file) => !HASHED_NAME.test(file));
  return [...named, ...hashed].map((path) => ({ path, kind: isStock ? "system" : "folder" }));
}

/** Every file that some program on this box takes roots from, in the order of `KINDS`, so bundles come last. */
export function trustedFiles(files: Files, environment: Environment | undefined): TrustedFile[] {
  const named = unique(trustVariables.flatMap((name) => pathsInVariable(name, environment?.[name])));
  const anchors = SPECS.trust.paths.flatMap((pattern) => files.expand(pattern).value ?? []);
  const all: TrustedFile[] = [
    ...named.flatMap((path) => filesNamedBy(path, files)),
    ...anchors.map((path) => ({ path, kind: "custom" as const })),
    ...stockBundles.filter(isLiteral).map((path) => ({ path, kind: "system" as const })),
  ];
  const byFile = new Map<string, TrustedFile>();
  for (const file of all.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))) {
    if (!files.stat(file.path).value?.isFile()) continue;
    // Most of the system's paths are links to one bundle, which is read once.
    const key = (file.kind === "system" && files.realPath(file.path)) || file.path;
    if (!byFile.has(key)) byFile.set(key, file);
  }
  return [...byFile.values()];
}

/** Node's public roots, which include some that a distribution has dropped. Most scans need not load node:tls. */
export async function nodeRoots(): Promise<Set<string>> {
  return new Set((await import("node:tls")).rootCertificates.flatMap(parseCertificates));
}

export function decodeCertificate(base64: string): X509Certificate | undefined {
  return unlessItThrows(() => new X509Certificate(Buffer.from(base64, "base64")));
}
