import { probes } from "../catalogue/probes.ts";

/** The common name in a subject or issuer as Node prints it (`O=Example\nCN=Example CA`), or else the whole name. */
export function commonName(name: string | undefined): string {
  const parts = (name ?? "").split("\n");
  const found = parts.findLast((part) => part.startsWith("CN="))?.slice(3);
  return (found ?? parts.join(", ")).slice(0, probes.collection.limits.subjectLength);
}
