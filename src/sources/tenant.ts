import { heldCapabilities, missingCapabilities } from "../formats/capabilities.ts";
import { effectiveId, findValue } from "../formats/proc-status.ts";
import { RecordType } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { compact, splitOnce, toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { type Show, SQUEEZED, shownWithCat } from "./shared/shown.ts";

/** Undefined always means not seen. */
export interface UserFacts {
  uid?: number;
  gid?: number;
  name?: string;
  capabilities?: string[];
  removedCapabilities?: string[];
  seccomp?: "off" | "strict" | "filter";
  seccompFilters?: number;
  noNewPrivileges?: boolean;
  tracerPid?: number;
  yama?: number;
  securityModules?: string[];
  securityLabel?: string;
}

export const USER = new RecordType("user", ["uid", "name"]);

/** Our own line of /etc/passwd gives the name. No other is kept. */
export function userRecord(uid: string, passwd: readonly string[]): string {
  const account = passwd.map((line) => line.split(":")).find((columns) => columns[2] === uid);
  return USER.format({ uid, name: account?.[0] });
}

export function tenantFacts(sources: Sources): UserFacts {
  const text = sources
    .lines("status")
    .map((line) => line.trim())
    .join("\n");
  const status = (key: string): string | undefined => findValue(text, key);
  const number = (key: string): number | undefined => toNumber(status(key));
  const [user = {}] = sources.records(USER);
  return {
    uid: toNumber(effectiveId(status("Uid")) ?? user.uid),
    gid: toNumber(effectiveId(status("Gid"))),
    name: user.name,
    capabilities: heldCapabilities(status("CapEff")),
    removedCapabilities: missingCapabilities(status("CapBnd"), toNumber(sources.first("last-capability"))),
    seccomp: (["off", "strict", "filter"] as const)[number("Seccomp") ?? -1],
    seccompFilters: number("Seccomp_filters"),
    noNewPrivileges: status("NoNewPrivs") === undefined ? undefined : number("NoNewPrivs") === 1,
    tracerPid: number("TracerPid") || undefined,
    yama: toNumber(sources.first("yama")),
    securityModules: sources.first("security-modules")?.split(","),
    securityLabel: sources.first("security-label"),
  };
}

const SHOWN_STATUS = ["CapBnd", "NoNewPrivs", "Seccomp"];

const showStatus: Show = ({ sources }) => {
  const lines = SHOWN_STATUS.flatMap(
    (label) => sources.lines("status").find((line) => line.startsWith(`${label}:`)) ?? [],
  );
  return [
    {
      command: `grep -E '^(${lines.map((line) => splitOnce(line, ":")[0]).join("|")}):' /proc/self/status ${SQUEEZED}`,
      lines,
    },
  ];
};

export default {
  status: { show: showStatus },
  user: {
    records: [USER],
    show: ({ sources }) => [{ command: "whoami", lines: compact([tenantFacts(sources).name]) }],
  },
  "last-capability": { show: shownWithCat("last-capability") },
  yama: { show: shownWithCat("yama") },
  "security-modules": { show: shownWithCat("security-modules") },
  "security-label": { show: shownWithCat("security-label") },
} satisfies SourceModules;
