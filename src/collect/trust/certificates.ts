import { X509Certificate } from "node:crypto";
import { probes } from "../../catalogue/generated/probes.ts";
import { SPECS } from "../../catalogue/generated/source-specs.ts";
import { parseCertificates } from "../../formats/pem.ts";
import { pathsInVariable } from "../../formats/trust-variable.ts";
import { globAny, isLiteral } from "../../util/glob.ts";
import { unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { Environment } from "../read-context.ts";

const { stockBundles, trustVariables } = probes.inference;
/** The links that `openssl rehash` makes. */
const HASHED_NAME = /\/[\da-f]{8}\.\d+$/;

export interface TrustedFile {
  path: string;
  /**
   * `own`: put there for this box. `folder`: in a folder that a variable names. `system`: made from the distribution's
   * roots. `vendored`: a program's own copy of the public roots, of another age than the distribution's.
   */
  kind: "own" | "folder" | "system" | "vendored";
}

function filesNamedBy(path: string, files: Files): TrustedFile[] {
  const isStock = globAny(stockBundles, path);
  if (!files.stat(path).value?.isDirectory()) {
    if (!isStock) return [{ path, kind: "own" }];
    return [{ path, kind: stockBundles.includes(path) ? "system" : "vendored" }];
  }
  const inside = (files.list(path).value ?? []).map((name) => `${path}/${name}`);
  return inside
    .sort((a, b) => Number(HASHED_NAME.test(a)) - Number(HASHED_NAME.test(b)))
    .map((path) => ({ path, kind: isStock ? "system" : "folder" }));
}

/** Every file that some program on this box takes roots from, with those that merely gather others last. */
export function trustedFiles(files: Files, environment: Environment | undefined): TrustedFile[] {
  const named = unique(trustVariables.flatMap((name) => pathsInVariable(name, environment?.[name])));
  const anchors = SPECS.trust.paths.flatMap((pattern) => files.expand(pattern).value ?? []);
  const all: TrustedFile[] = [
    ...named.flatMap((path) => filesNamedBy(path, files)),
    ...anchors.map((path) => ({ path, kind: "own" as const })),
    ...stockBundles.filter(isLiteral).map((path) => ({ path, kind: "system" as const })),
  ];
  const order = ["own", "folder", "system", "vendored"];
  return all
    .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind))
    .filter(({ path }, i) => all.findIndex((other) => other.path === path) === i && files.stat(path).value?.isFile());
}

/** Node's list has roots that the distribution has dropped. It loads the TLS library, which most scans can do without. */
export async function nodeRoots(): Promise<Set<string>> {
  return new Set((await import("node:tls")).rootCertificates.flatMap(parseCertificates));
}

export function decodeCertificate(base64: string): X509Certificate | undefined {
  try {
    return new X509Certificate(Buffer.from(base64, "base64"));
  } catch {
    return undefined;
  }
}
