import type { Analysis } from "../analyze/analyze.ts";
import { withheldPaths } from "../analyze/coverage.ts";
import { FINDING_IDS, FINDINGS, type FindingId, type Findings } from "../analyze/findings.ts";
import { portListeners, stableListenerName, widestScope } from "../analyze/ports.ts";
import type { Reason } from "../analyze/reasons.ts";
import { type RoleHolder, roleHolders } from "../analyze/roles.ts";
import type { SourceCoverage } from "../analyze/source-coverage.ts";
import type { Claim } from "../analyze/types.ts";
import { SOURCE_IDS, type SourceId } from "../catalogue/probes.ts";
import type { DetectedSignature } from "../catalogue/types.ts";
import type { Status } from "../model/capture.ts";
import { containsMask } from "../redact/values.ts";
import type { Mount } from "../sources/mounts.ts";
import { compact, unique } from "../util/text.ts";
import { formatSize } from "../util/units.ts";
import { isAbove } from "./check-findings.ts";

/** One property of a box that `diff` compares, such as its mounts, as a value for each subject. */
export interface Aspect {
  values: Record<string, string>;
  /** If true, a subject that is not listed is absent. If false, it may only have gone unseen. */
  isComplete: boolean;
  /** The subjects that could not be seen, although the rest is complete. */
  unseen?: string[];
  /** A subject that only one capture has is not reported as a change. */
  ignoresPresence?: boolean;
  /** The subjects that the capture never looked for. That the other capture has them is not a change. */
  unasked?: string[] | "all";
}

/** How much of a source a capture shows, as far as `diff` tells them apart. */
export type SourceVisibility = "seen" | "partly" | "refused" | "unasked";

interface SourceProfile {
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

type Entry = readonly [string, string | undefined];

const NOISY_KERNEL_PARAMETER = /^(?:ip|tsc_early_khz)=/;
const NOISY_MOUNT = /^\/run\/(?:user|credentials)\/|^\/proc\/sys\/fs\/binfmt_misc|^\/sys\/kernel\/debug\/tracing/;
/** The kernel's own share of memory varies a little between boots. */
const MEMORY_STEP_BYTES = 64 * 1024 ** 2;

const UNASKED: Aspect = { values: {}, isComplete: false, unasked: "all" };

/** The values of entries with the same name are joined, so that none hides another. */
function mapAspect(entries: readonly Entry[], isComplete: boolean): Aspect {
  const lists = new Map<string, string[]>();
  for (const [name, value] of entries) if (value !== undefined) lists.set(name, [...(lists.get(name) ?? []), value]);
  // Drop duplicates, as of processes with one name. Keep them for a masked path, where each is a different thing.
  const joined = [...lists].map(
    ([name, values]) => [name, compact(containsMask(name) ? values : unique(values).sort()).join(", ")] as const,
  );
  const unseen = entries.filter(([, value]) => value === undefined).map(([name]) => name);
  return {
    values: Object.fromEntries(joined.sort(([a], [b]) => (a < b ? -1 : 1))),
    isComplete,
    ...(unseen.length && { unseen }),
  };
}

function valueAspect(value: string | number | boolean | undefined): Aspect {
  return mapAspect(value === undefined ? [] : [["", String(value)]], value !== undefined);
}

function setAspect(names: readonly string[], isComplete: boolean): Aspect {
  return mapAspect(
    names.map((name) => [name, ""]),
    isComplete,
  );
}

/** For values that matter only if they change, since another aspect says whether the subject exists. */
function valuesOnly(entries: readonly Entry[]): Aspect {
  return { ...mapAspect(entries, false), ignoresPresence: true };
}

/** The subjects of each finding that a starting policy would waive, so that `diff` sees what `check` does. */
function findingSubjects({ raised, unchecked }: Findings, unasked: readonly FindingId[]): Profile["aspects"] {
  const aspects = FINDING_IDS.map((id) => {
    const found = raised.find((finding) => finding.id === id);
    const isComplete = found ? !found.isPartial : !unchecked.some((finding) => finding.id === id);
    const subjects = setAspect(found && isAbove("low", found) ? found.subjects : [], isComplete);
    return [`finding ${id}`, unasked.includes(id) ? UNASKED : subjects];
  });
  return Object.fromEntries(aspects);
}

function isStableMount({ at, readOnly, isHidden }: Mount): boolean {
  // Writable mounts with an id in their path come and go with containers. Losing a read-only one matters.
  return !isHidden && !NOISY_MOUNT.test(at) && (!at.includes("<id>") || readOnly === true);
}

function aspectsOf({ stack, layout, facts, roles, findings, coverage }: Analysis): Profile["aspects"] {
  const { machine, tenant, network, processes } = facts;
  const saw = (id: SourceId): boolean => coverage.isComplete(id);
  const named = (claims: Claim<string, Reason>[], kind: DetectedSignature["kind"]): Aspect => ({
    ...setAspect(
      claims.map(({ id }) => id),
      true,
    ),
    unseen: stack.notRuledOut.filter((entry) => entry.kind === kind).map(({ id }) => id),
  });
  const { traits } = layout.claim;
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
    valuesOnly(holders.map(({ process }) => [process.label, process.program?.identity?.[key]]));
  const withSize = ({ process: { label, program } }: RoleHolder): Entry => [
    label,
    program?.bytes ? formatSize(program.bytes) : "",
  ];
  const unasked = FINDING_IDS.filter((id) =>
    FINDINGS[id].needs.every((source) => coverage.of(source).level === "unasked"),
  );
  const sawRoles = processes.hasAllNear && !coverage.refusedFor("roles").length;
  return {
    vmm: valueAspect(isVmmHidden ? undefined : vmm.id),
    container: named(stack.containers, "container"),
    platform: named(stack.platforms, "platform"),
    layout: valueAspect(layout.claim.id === "undetermined" || layout.isInDoubt ? undefined : layout.claim.id),
    kernel: valueAspect(machine.kernelRelease),
    "boot line": setAspect(
      [...machine.bootLine.kernel, ...machine.bootLine.init].filter((word) => !NOISY_KERNEL_PARAMETER.test(word)),
      saw("cmdline"),
    ),
    distribution: valueAspect(machine.distribution),
    processors: valueAspect(machine.cpuCount),
    memory: valueAspect(
      machine.memoryBytes && formatSize(Math.round(machine.memoryBytes / MEMORY_STEP_BYTES) * MEMORY_STEP_BYTES),
    ),
    uid: valueAspect(tenant.uid),
    "PID 1": valueAspect(processes.list.find(({ pid }) => pid === 1)?.label),
    operator: mapAspect(roles.operators.map(withSize), sawRoles && traits.controlAgent.value !== "unknown"),
    harness: mapAspect(roles.harnesses.map(withSize), sawRoles && traits.harnessInside.value !== "unknown"),
    "program version": identified("version"),
    "program SHA-256": identified("sha256"),
    "program contents": identified("sample"),
    seal: mapAspect(
      holders.map(({ process, inspection }) => [process.label, inspection === "unknown" ? undefined : inspection]),
      sawRoles,
    ),
    "dropped capability": setAspect(tenant.removedCapabilities ?? [], tenant.removedCapabilities !== undefined),
    seccomp: valueAspect(tenant.seccomp),
    NoNewPrivs: valueAspect(tenant.noNewPrivileges),
    Yama: valueAspect(tenant.yama),
    "TCP listener": setAspect(listenersOver("tcp"), saw("sockets")),
    "UDP listener": coverage.of("udp").level === "unasked" ? UNASKED : setAspect(listenersOver("udp"), saw("udp")),
    "bind address": valuesOnly(scopes),
    "vsock listener": setAspect(listenersOver("vsock"), saw("vsock")),
    mount: mapAspect(
      facts.mounts
        .filter(isStableMount)
        .map(({ at, type, readOnly }) => [
          at,
          readOnly === undefined ? undefined : compact([type, readOnly ? "read-only" : "writable"]).join(" "),
        ]),
      saw("mounts"),
    ),
    disk: mapAspect(
      facts.disks.map(({ label, bytes, isReadOnly, protection }) => [
        label,
        compact([bytes && formatSize(bytes), isReadOnly && "read-only", ...protection]).join(" "),
      ]),
      saw("disks"),
    ),
    "private CA": mapAspect(
      network.authorities.map(({ path, subject = "" }) => [path, subject]),
      saw("trust"),
    ),
    "private CA's key": mapAspect(
      network.authorities.map(({ path, digest }) => [path, digest]),
      saw("trust"),
    ),
    "pinned host": mapAspect(
      network.pins.map(({ name, address }) => [name, address]),
      saw("hosts"),
    ),
    proxy: mapAspect(
      network.proxies.map(({ name, value = "" }) => [name, value]),
      saw("environment"),
    ),
    "TLS issuer": mapAspect(
      facts.egress.attempts.flatMap(({ host, chain }) => (chain[0] ? [[host, chain[0].issuer] as const] : [])),
      false,
    ),
    egress: valueAspect(facts.egress.policy),
    "credential file": mapAspect(
      facts.credentialFiles.map(({ path, uid, mode }) => [path, `owner ${uid}, mode ${mode}`]),
      coverage.sawAllInReach("credentials"),
    ),
    finding: {
      unasked,
      ...mapAspect(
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
