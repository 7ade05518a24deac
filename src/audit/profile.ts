import type { Analysis } from "../analyze/analyze.ts";
import { withheldPaths } from "../analyze/coverage.ts";
import { FINDING_IDS, FINDINGS, type FindingId, type Findings } from "../analyze/findings.ts";
import { portListeners, stableListenerName, widestScope } from "../analyze/ports.ts";
import type { Reason } from "../analyze/reasons.ts";
import { type RoleHolder, roleHolders } from "../analyze/roles.ts";
import type { SourceCoverage } from "../analyze/source-coverage.ts";
import type { Claim } from "../analyze/types.ts";
import { SOURCE_IDS, type SourceId } from "../catalogue/generated/source-ids.ts";
import type { DetectedSignature } from "../catalogue/types.ts";
import type { Status } from "../model/types.ts";
import { holdsMask } from "../redact/values.ts";
import type { Mount } from "../sources/mounts.ts";
import { compact, unique } from "../util/text.ts";
import { formatSize } from "../util/units.ts";
import { isAbove } from "./check-findings.ts";

/** One side of a box that matters, as named values. */
export interface Aspect {
  values: Record<string, string>;
  /** A value that is not listed is not there, as opposed to not seen. */
  isComplete: boolean;
  /** Names that are in doubt although the rest is complete. */
  unseen?: string[];
  /** A value that only one side has is no change. */
  isOnlyCompared?: boolean;
  /** The capture's maker never looked for these names, or for any, so the other side's are no change. */
  unasked?: string[] | "all";
}

/** How much of a source a capture shows, as far as `diff` tells them apart. */
export type SourceVisibility = "seen" | "partly" | "refused" | "unasked";

export interface SourceProfile {
  visibility: SourceVisibility;
  status: Status;
  refusedPaths: string[];
}

/** What a box is, without PIDs, uptimes and whatever else differs between two boots of the same thing. */
export interface Profile {
  /** Their names are part of the JSON of `diff`. */
  aspects: Record<string, Aspect>;
  sources: Map<SourceId, SourceProfile>;
}

const NOISY_BOOT_WORD = /^(?:ip|tsc_early_khz)=/;
const NOISY_MOUNT = /^\/run\/(?:user|credentials)\/|^\/proc\/sys\/fs\/binfmt_misc|^\/sys\/kernel\/debug\/tracing/;
/** The kernel's own share of memory varies a little between boots. */
const MEMORY_STEP = 64 * 1024 ** 2;

const UNASKED: Aspect = { values: {}, isComplete: false, unasked: "all" };

type Entry = readonly [string, string | undefined];

/** Entries of one name are kept as a list, so that none hides another. */
function many(entries: readonly Entry[], isComplete: boolean): Aspect {
  const lists = new Map<string, string[]>();
  for (const [name, value] of entries) if (value !== undefined) lists.set(name, [...(lists.get(name) ?? []), value]);
  // How many processes share a name is noise. Masked paths are different things, so each keeps its place.
  const joined = [...lists].map(
    ([name, values]) => [name, compact(holdsMask(name) ? values : unique(values).sort()).join(", ")] as const,
  );
  const unseen = entries.filter(([, value]) => value === undefined).map(([name]) => name);
  return {
    values: Object.fromEntries(joined.sort(([a], [b]) => (a < b ? -1 : 1))),
    isComplete,
    ...(unseen.length && { unseen }),
  };
}

function one(value: string | number | boolean | undefined): Aspect {
  return many(value === undefined ? [] : [["", String(value)]], value !== undefined);
}

function set(names: readonly string[], isComplete: boolean): Aspect {
  return many(
    names.map((name) => [name, ""]),
    isComplete,
  );
}

/** For what tells only by changing, since another aspect says whether the thing is there. */
function whereBothHaveIt(entries: readonly Entry[]): Aspect {
  return { ...many(entries, false), isOnlyCompared: true };
}

/** The subjects of each finding that a starting policy would waive, so that `diff` sees what `check` does. */
function findingSubjects({ raised, unchecked }: Findings, unasked: readonly FindingId[]): Profile["aspects"] {
  const aspects = FINDING_IDS.map((id) => {
    const found = raised.find((finding) => finding.id === id);
    const isComplete = found ? !found.isPartial : !unchecked.some((finding) => finding.id === id);
    const subjects = set(found && isAbove("low", found) ? found.subjects : [], isComplete);
    return [`finding ${id}`, unasked.includes(id) ? UNASKED : subjects];
  });
  return Object.fromEntries(aspects);
}

function isTelling({ at, readOnly, isHidden }: Mount): boolean {
  // Writable mounts named by an id come and go with containers. A read-only one shows by its loss.
  return !isHidden && !NOISY_MOUNT.test(at) && (!at.includes("<id>") || readOnly === true);
}

function aspectsOf({
  stack,
  layout: { claim: layout, isInDoubt },
  facts,
  roles,
  findings,
  coverage,
}: Analysis): Profile["aspects"] {
  const { machine, tenant, network, processes } = facts;
  const saw = (id: SourceId): boolean => coverage.isComplete(id);
  const named = (claims: Claim<string, Reason>[], kind: DetectedSignature["kind"]): Aspect => ({
    ...set(
      claims.map(({ id }) => id),
      true,
    ),
    unseen: stack.notRuledOut.filter((entry) => entry.kind === kind).map(({ id }) => id),
  });
  const { traits } = layout;
  const { vmm } = stack;
  const isVmmHidden = vmm.id === "unknown" || (["other", "microvm"].includes(vmm.id) && vmm.unseen.length > 0);
  const holders = roleHolders(roles);
  const listenersOver = (protocol: string): string[] =>
    facts.sockets.flatMap((socket) =>
      socket.isListening && socket.protocol === protocol ? stableListenerName(socket, facts) : [],
    );
  const ports = portListeners(facts);
  const scopes = unique(ports.map((socket) => stableListenerName(socket, facts))).map(
    (name): Entry => [name, widestScope(ports.filter((socket) => stableListenerName(socket, facts) === name))],
  );
  const identified = (key: "version" | "sha256" | "sample"): Aspect =>
    whereBothHaveIt(holders.map(({ process }) => [process.label, process.program?.identity?.[key]]));
  const withSize = ({ process: { label, program } }: RoleHolder): Entry => [
    label,
    program?.bytes ? formatSize(program.bytes) : "",
  ];
  const unasked = FINDING_IDS.filter((id) =>
    FINDINGS[id].needs.every((source) => coverage.of(source).level === "unasked"),
  );
  const sawRoles = processes.hasAllNear && !coverage.refusedFor("roles").length;
  return {
    vmm: one(isVmmHidden ? undefined : vmm.id),
    container: named(stack.containers, "container"),
    platform: named(stack.platforms, "platform"),
    layout: one(layout.id === "undetermined" || isInDoubt ? undefined : layout.id),
    kernel: one(machine.kernelRelease),
    "boot line": set(
      [...machine.bootLine.kernel, ...machine.bootLine.init].filter((word) => !NOISY_BOOT_WORD.test(word)),
      saw("cmdline"),
    ),
    distribution: one(machine.distribution),
    processors: one(machine.cpuCount),
    memory: one(machine.memoryBytes && formatSize(Math.round(machine.memoryBytes / MEMORY_STEP) * MEMORY_STEP)),
    uid: one(tenant.uid),
    "PID 1": one(processes.list.find(({ pid }) => pid === 1)?.label),
    operator: many(roles.operators.map(withSize), sawRoles && traits.controlAgent.value !== "unknown"),
    harness: many(roles.harnesses.map(withSize), sawRoles && traits.harnessInside.value !== "unknown"),
    "program version": identified("version"),
    "program SHA-256": identified("sha256"),
    "program contents": identified("sample"),
    seal: many(
      holders.map(({ process, inspection }) => [process.label, inspection === "unknown" ? undefined : inspection]),
      sawRoles,
    ),
    "dropped capability": set(tenant.removedCapabilities ?? [], tenant.removedCapabilities !== undefined),
    seccomp: one(tenant.seccomp),
    NoNewPrivs: one(tenant.noNewPrivileges),
    Yama: one(tenant.yama),
    "TCP listener": set(listenersOver("tcp"), saw("sockets")),
    "UDP listener": coverage.of("udp").level === "unasked" ? UNASKED : set(listenersOver("udp"), saw("udp")),
    "bind address": whereBothHaveIt(scopes),
    "vsock listener": set(listenersOver("vsock"), saw("vsock")),
    mount: many(
      facts.mounts
        .filter(isTelling)
        .map(({ at, type, readOnly }) => [
          at,
          readOnly === undefined ? undefined : compact([type, readOnly ? "read-only" : "writable"]).join(" "),
        ]),
      saw("mounts"),
    ),
    disk: many(
      facts.disks.map(({ label, bytes, isReadOnly, protection }) => [
        label,
        compact([bytes && formatSize(bytes), isReadOnly && "read-only", ...protection]).join(" "),
      ]),
      saw("disks"),
    ),
    "private CA": many(
      network.authorities.map(({ path, subject = "" }) => [path, subject]),
      saw("trust"),
    ),
    "private CA's key": many(
      network.authorities.map(({ path, digest }) => [path, digest]),
      saw("trust"),
    ),
    "pinned host": many(
      network.pins.map(({ name, address }) => [name, address]),
      saw("hosts"),
    ),
    proxy: many(
      network.proxies.map(({ name, value = "" }) => [name, value]),
      saw("environment"),
    ),
    "TLS issuer": many(
      facts.egress.attempts.flatMap(({ host, chain }) => (chain[0] ? [[host, chain[0].issuer] as const] : [])),
      false,
    ),
    egress: one(facts.egress.policy),
    "credential file": many(
      facts.credentialFiles.map(({ path, uid, mode }) => [path, `owner ${uid}, mode ${mode}`]),
      coverage.sawAllInReach("credentials"),
    ),
    finding: {
      unasked,
      ...many(
        FINDING_IDS.flatMap((id): Entry[] => {
          const severity = findings.raised.find((finding) => finding.id === id)?.severity;
          return severity || findings.unchecked.some((finding) => finding.id === id) ? [[id, severity]] : [];
        }),
        true,
      ),
    },
    ...findingSubjects(findings, unasked),
  };
}

function visibilityOf({ level, isPartlyRead }: SourceCoverage): SourceVisibility {
  if (level === "refused") return isPartlyRead ? "partly" : "refused";
  return level === "unasked" ? "unasked" : "seen";
}

function sourceProfile(source: SourceCoverage): SourceProfile {
  return { visibility: visibilityOf(source), status: source.status, refusedPaths: withheldPaths(source) };
}

export function profileOf(analysis: Analysis): Profile {
  return {
    aspects: aspectsOf(analysis),
    sources: new Map(SOURCE_IDS.map((id) => [id, sourceProfile(analysis.coverage.of(id))])),
  };
}
