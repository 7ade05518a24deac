import { RecordType, type Sources, tableRecord } from "../model/records.ts";
import { compact, splitWords } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { catBlocks, showStoredLines } from "./shared/shown.ts";

export interface HypervisorFacts {
  clocksources: string[];
  /** The value of /sys/hypervisor/type, followed by `control-domain` in Xen's dom0. */
  xen: string[];
}

export const XEN = tableRecord("xen", { name: "plain", type: "plain", guest_type: "plain", features: "plain" });
const XEN_CONTROL_DOMAIN_BIT = 1 << 11;

export function hypervisorFacts(sources: Sources): HypervisorFacts {
  const { type, features = "0" } = sources.records(XEN)[0] ?? {};
  const isControlDomain =
    (Number.parseInt(features, 16) & XEN_CONTROL_DOMAIN_BIT) !== 0 || sources.first("xen-capabilities");
  return {
    xen: compact([type, isControlDomain && "control-domain"]),
    clocksources: sources.lines("clocksource").flatMap(splitWords),
  };
}

export const DETECTED = new RecordType("detect-virt", { vm: "plain", container: "plain" });

export function detectedNames(sources: Sources, kind: "vm" | "container"): string[] {
  return compact(sources.records(DETECTED).map((record) => record[kind]));
}

export default {
  xen: {
    records: [XEN],
    show: ({ sources }) => catBlocks([["/sys/hypervisor/type", sources.records(XEN)[0]?.type]]),
  },
  clocksource: {
    lines: "plain",
    show: showStoredLines("clocksource"),
  },
  "detect-virt": { records: [DETECTED] },
  "xen-capabilities": { lines: "plain" },
} satisfies SourceModules;
