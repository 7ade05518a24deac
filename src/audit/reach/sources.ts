import type { Analysis } from "../../analyze/analyze.ts";
import type { SourceId } from "../../catalogue/probes.ts";

/**
 * The sources that the reach rests on. One that reads the vendor's files is not among them, since a file that is closed
 * to a scan is closed to the tenant, and that is a narrowing.
 */
export const REACH_SOURCES: SourceId[] = [
  "reach-files",
  "reach-capabilities",
  "reach-mounts",
  "reach-settings",
  "reach-accounts",
  "reach-listeners",
  "reach-processes",
  "reach-confinement",
  "reach-routes",
  "kernel-release",
  "cmdline",
  "status",
  "namespaces",
  "limits",
  "vsock",
  "interfaces",
  "resolvers",
  "hosts",
  "environment",
  "trust",
];

/** Whether the whole of a source was seen. With hidepid no read fails, so only the coverage of `processes` tells. */
export function sawAll({ coverage }: Analysis, id: SourceId): boolean {
  return coverage.isComplete(id) && !(id === "reach-processes" && coverage.isRefused("processes"));
}
