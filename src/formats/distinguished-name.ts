import { probes } from "../catalogue/generated/probes.ts";

/** The common name of a certificate's subject or issuer as Node gives it, or failing that all of it. */
export function commonName(name: string | undefined): string {
  const parts = (name ?? "").split("\n");
  const found = parts.findLast((part) => part.startsWith("CN="))?.slice(3);
  return (found ?? parts.join(", ")).slice(0, probes.collection.limits.subjectLength);
}
