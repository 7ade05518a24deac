import { RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import type { Tenant } from "../facts/types.ts";
import { heldCapabilities, missingCapabilities } from "../formats/capabilities.ts";
import { effectiveId, effectiveUid, findValue } from "../formats/proc-status.ts";
import type { SourceId } from "../generated/source-ids.ts";
import { SPECS } from "../generated/source-specs.ts";
import type { LineReader } from "../input/transcript/exchange.ts";
import { splitOnce, splitWords, toNumber } from "../util/text.ts";
import type { LabelReader, Reader, SourceModule, SourceModules } from "./shared/module.ts";
import { once, oneLineFile } from "./shared/pasted.ts";
import { type Show, SQUEEZED, shownAs } from "./shared/shown.ts";
import { AS_THEY_ARE, fileReader } from "./shared/text-readers.ts";

const USER = new RecordType("user", ["uid", "name"]);
const OWN_STATUS = "/proc/self/status";

/** Our own line of /etc/passwd gives the name. No other is kept. */
export function userRecord(uid: string, passwd: readonly string[]): string {
  const account = passwd.map((line) => line.split(":")).find((columns) => columns[2] === uid);
  return USER.format({ uid, name: account?.[0] });
}

const userReader: Reader = {
  reads: ({ paths }) => [...paths, OWN_STATUS],
  read(context, { paths: [passwd = ""] }) {
    const { files } = context;
    const status =
      files.ignoring("any", "a scan knows its own uid, and a tree is recorded as skipped below").read(OWN_STATUS)
        .value ?? "";
    const uid = effectiveUid(status) ?? context.uid;
    if (uid === undefined) return context.recordOutcome({ status: "skipped", note: "our uid is not known" });
    return [userRecord(String(uid), files.read(passwd).value?.split("\n") ?? [])];
  },
  awk: ({ paths }) => awkCall("read_user", paths),
  isBatched: true,
};

/** What `id` prints. */
const identity: LineReader = (text, { draft }) => {
  const [, uid, name] = /^uid=(\d+)(?:\(([\w.$-]+)\))? gid=\d+/.exec(text) ?? [];
  if (uid) draft.merge(USER, "", { uid, name });
  return uid !== undefined;
};

function whoami(): LineReader[] {
  return [
    once(/^[a-z_][\w.-]{0,31}$/, (name, draft) =>
      draft.merge(USER, "", { name, uid: name === "root" ? 0 : undefined }),
    ),
  ];
}

function ownStatus(label: string): LabelReader {
  return (value, exchange) =>
    (label.startsWith("Cap") ? /^[0-9a-f]{16}$/ : /^[\d\s]+$/).test(value) &&
    (exchange.isAboutAnother(true) || exchange.draft.add("status", `${label}: ${splitWords(value).join(" ")}`, label));
}

/** TracerPid is left out: what traced the pasted command need not trace the box. */
const STATUS_LABELS = (SPECS.status.keep ?? [])
  .map((pattern) => splitOnce(pattern, ":")[0])
  .filter((label) => label !== "TracerPid");

export function tenantFacts(sources: Sources): Omit<Tenant, "namespaces" | "rootOutside" | "cgroups"> {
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

function oneLine(id: SourceId, form: RegExp): SourceModule {
  return {
    reader: fileReader(AS_THEY_ARE),
    pasted: { file: oneLineFile(id, form) },
    show: shownAs(id, `cat ${SPECS[id].paths[0]}`),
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
  status: {
    show: showStatus,
    reader: fileReader(AS_THEY_ARE),
    pasted: { labels: Object.fromEntries(STATUS_LABELS.map((label) => [label, ownStatus(label)])) },
  },
  user: {
    show: ({ facts }) => [facts.tenant.name && { command: "whoami", lines: [facts.tenant.name] }],
    records: [USER],
    reader: userReader,
    pasted: { lines: [identity], commands: { whoami } },
  },
  "last-capability": oneLine("last-capability", /^\d\d$/),
  yama: oneLine("yama", /^[0-3]$/),
  "security-modules": oneLine("security-modules", /^[a-z]+(?:,[a-z]+)+$/),
  "security-label": oneLine("security-label", /^(?:unconfined|[\w/.-]+ \(\w+\))$/),
} satisfies SourceModules;
