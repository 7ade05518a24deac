import { heldCapabilities, missingCapabilities } from "../formats/capabilities.ts";
import { effectiveId, statusField } from "../formats/proc-status.ts";
import { RecordType, type Sources } from "../model/records.ts";
import { compact, splitOnce, toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { type Show, showStoredLines } from "./shared/shown.ts";

/** A field is missing if it was not seen. */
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

export const USER = new RecordType("user", { uid: "plain", name: "user" });

/** In the order of the numbers in /proc/PID/status. */
const SECCOMP_MODES = ["off", "strict", "filter"] as const;
const SHOWN_STATUS = ["CapBnd", "NoNewPrivs", "Seccomp"];

/** Takes the user's name from a line such as `ada:x:1000:1000::/home/ada:/bin/sh`. No other account is stored. */
export function userRecord(uid: string, passwd: readonly string[]): string {
  const account = passwd.map((line) => line.split(":")).find((columns) => columns[2] === uid);
  return USER.format({ uid, name: account?.[0] });
}

export function tenantFacts(sources: Sources): UserFacts {
  const text = sources
    .lines("status")
    .map((line) => line.trim())
    .join("\n");
  const status = (key: string): string | undefined => statusField(text, key);
  const number = (key: string): number | undefined => toNumber(status(key));
  const [user = {}] = sources.records(USER);
  return {
    uid: toNumber(effectiveId(status("Uid")) ?? user.uid),
    gid: toNumber(effectiveId(status("Gid"))),
    name: user.name,
    capabilities: heldCapabilities(status("CapEff")),
    removedCapabilities: missingCapabilities(status("CapBnd"), toNumber(sources.first("last-capability"))),
    seccomp: SECCOMP_MODES[number("Seccomp") ?? -1],
    seccompFilters: number("Seccomp_filters"),
    noNewPrivileges: status("NoNewPrivs") === undefined ? undefined : number("NoNewPrivs") === 1,
    tracerPid: number("TracerPid") || undefined,
    yama: toNumber(sources.first("yama")),
    securityModules: sources.first("security-modules")?.split(","),
    securityLabel: sources.first("security-label"),
  };
}

const showStatus: Show = ({ sources }) => {
  const lines = SHOWN_STATUS.flatMap(
    (label) => sources.lines("status").find((line) => line.startsWith(`${label}:`)) ?? [],
  );
  const labels = lines.map((line) => splitOnce(line, ":")[0]).join("|");
  return [{ command: `grep -E '^(${labels}):' /proc/self/status`, lines }];
};

export default {
  status: { lines: "plain", show: showStatus },
  user: {
    records: [USER],
    show: ({ sources }) => [{ command: "whoami", lines: compact([tenantFacts(sources).name]) }],
  },
  "last-capability": { lines: "plain", show: showStoredLines("last-capability") },
  yama: { lines: "plain", show: showStoredLines("yama") },
  "security-modules": { lines: "plain", show: showStoredLines("security-modules") },
  "security-label": { lines: "unit", show: showStoredLines("security-label") },
} satisfies SourceModules;
