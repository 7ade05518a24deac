import { stringify } from "yaml";
import type { Analysis } from "../analyze/analyze.ts";
import { portListeners, stableListenerName, widestScope } from "../analyze/ports.ts";
import { roleProcesses } from "../analyze/roles.ts";
import { SEVERITIES } from "../analyze/types.ts";
import { CAPABILITIES } from "../formats/capabilities.ts";
import { containsMask } from "../redact/values.ts";
import { isCustom, type Process } from "../sources/processes.ts";
import { listenerName, listenerNames, type Socket } from "../sources/sockets.ts";
import { InputError } from "../util/errors.ts";
import { compact, count, isUnder, someOf, unique } from "../util/text.ts";
import { bootSeconds, boundingSet, checkBox } from "./check.ts";
import { sawAllVsock } from "./check-listeners.ts";
import { handshakesOf } from "./handshakes.ts";
import type { Expectations, Policy, Waiver } from "./policy-schema.ts";
import { isAbove } from "./waivers.ts";

/** Boot times vary with the host's load, so the policy allows this multiple of the slowest. */
const BOOT_TIME_FACTOR = 3;
const MAX_SEVERITY = "none";
/** A high finding is waived only for long enough to mend it. */
const HIGH_WAIVER_DAYS = 30;
const MIN_EXPECTATIONS = 3;
const ADVICE = "Remove what may vary, and mend or justify whatever is waived.";

export interface StarterPolicy {
  text: string;
  /** A sentence for each high finding. */
  warnings: string[];
}

type Boxes = readonly Analysis[];

/** The items that any box has. Undefined if there are none, which leaves the key out of the YAML. */
function inAny<T>(boxes: Boxes, of: (box: Analysis) => (T | undefined)[] | undefined): T[] | undefined {
  const all = unique(boxes.flatMap((box) => compact(of(box) ?? [])));
  return all.length ? all : undefined;
}

function inEvery(boxes: Boxes, of: (box: Analysis) => string[] | undefined): string[] | undefined {
  const shared = inAny(boxes, of)?.filter((item) => boxes.every((box) => of(box)?.includes(item)));
  return shared?.length ? shared : undefined;
}

function readOnlyPoints({ facts }: Analysis): string[] {
  const isWorthPinning = (at: string): boolean =>
    !["/proc", "/sys", "/dev", "/run/credentials"].some((tree) => isUnder(at, tree)) && !containsMask(at);
  return facts.mounts
    .filter(({ at, readOnly, isHidden }) => readOnly && !isHidden && isWorthPinning(at))
    .map(({ at }) => at);
}

function operatorsOf(boxes: Boxes): Expectations["operators"] {
  const holders = ({ roles }: Analysis): Process[] => roleProcesses(roles).filter(isCustom);
  return inEvery(boxes, (box) => holders(box).map(({ label }) => label))?.map((name) => {
    const [version, sha256, code, sample] = (["version", "sha256", "code", "sample"] as const).map((key) => {
      const values = boxes.map((box) => holders(box).find(({ label }) => label === name)?.program?.identity?.[key]);
      return values.includes(undefined) ? undefined : unique(compact(values));
    });
    return { name, version, sha256, code, sample: sha256 ? undefined : sample };
  });
}

function listenersOf(boxes: Boxes): Pick<Expectations, "listeners" | "bindAddresses"> & Pick<Policy, "mayListen"> {
  const listening = ({ facts }: Analysis): Socket[] =>
    facts.sockets.filter(({ protocol, isListening }) => isListening && protocol !== "unix");
  // A port in the ephemeral range that is the same on another boot was chosen by the program, so keep its number.
  const hasSeveralBoots = (inAny(boxes, ({ facts }) => [facts.boot.bootId])?.length ?? 0) > 1;
  const fixed = hasSeveralBoots ? (inEvery(boxes, (box) => listenerNames(listening(box))) ?? []) : [];
  const nameOf = (socket: Socket, { facts }: Analysis): string =>
    fixed.includes(listenerName(socket)) ? listenerName(socket) : stableListenerName(socket, facts);
  const confirmedNames = (box: Analysis): string[] =>
    listening(box).flatMap((socket) => (socket.isHint ? [] : nameOf(socket, box)));
  const listeners = inEvery(boxes, confirmedNames)?.filter((name) => !name.endsWith(":ephemeral")) ?? [];
  const all = inAny(boxes, (box) => listening(box).map((socket) => nameOf(socket, box))) ?? [];
  const unlisted = inAny(boxes, (box) => [
    sawAllVsock(box) ? undefined : "vsock:*",
    box.coverage.isComplete("udp") ? undefined : "udp:*",
  ]);
  const bindAddresses = all.flatMap((listener) => {
    const sockets = boxes.flatMap((box) =>
      portListeners(box.facts).filter((socket) => nameOf(socket, box) === listener),
    );
    return sockets.length && widestScope(sockets) !== "any" ? { listener, on: [widestScope(sockets)] } : [];
  });
  const mayListen = [...all.filter((name) => !listeners.includes(name)), ...(unlisted ?? [])];
  return { listeners, bindAddresses: bindAddresses.length ? bindAddresses : undefined, mayListen };
}

function observedExpectations(boxes: Boxes, listening: Expectations): Expectations {
  const [{ stack, layout, facts }] = boxes as [Analysis];
  const seconds = Math.max(...boxes.map((box) => bootSeconds(box) ?? 0));
  return {
    vmm: stack.vmm.id === "unknown" ? undefined : stack.vmm.id,
    layout: layout.claim.id === "undetermined" ? undefined : layout.claim.id,
    containers: stack.containers.map(({ id }) => id),
    platform: inEvery(boxes, (box) => box.stack.platforms.map(({ id }) => id)),
    kernel: inAny(boxes, (box) => [box.facts.machine.kernelRelease]),
    user: inAny(boxes, (box) => [box.facts.tenant.uid?.toString()]),
    operators: operatorsOf(boxes),
    readOnlyMounts: inEvery(boxes, readOnlyPoints),
    droppedCapabilities: boxes.every((box) => boundingSet(box)?.length === 0)
      ? ["ALL"]
      : inEvery(boxes, (box) => box.facts.tenant.removedCapabilities?.filter((name) => CAPABILITIES.includes(name))),
    seccomp: facts.tenant.seccomp === "filter" || undefined,
    noNewPrivs: facts.tenant.noNewPrivileges || undefined,
    ...listening,
    egress: inAny(boxes, (box) => [box.facts.egress.policy]),
    tlsIssuer: handshakesOf(facts).find(({ issuer }) => issuer)?.issuer,
    bootSeconds: Math.ceil(seconds * BOOT_TIME_FACTOR) || undefined,
    maxSeverity: MAX_SEVERITY,
  };
}

function waiversOf(boxes: Boxes, today: Date): Waiver[] {
  const raised = boxes.flatMap(({ findings }) => findings.raised);
  const lastDay = new Date(today.getTime() + HIGH_WAIVER_DAYS * 86_400_000).toISOString().slice(0, 10);
  return unique(raised.map(({ id }) => id)).map((finding) => {
    const same = raised.filter(({ id }) => id === finding);
    const severity = SEVERITIES.findLast((level) => same.some((each) => each.severity === level));
    const pinned = { finding, subject: unique(same.flatMap(({ subjects }) => subjects)), severity };
    return severity === "high"
      ? { ...pinned, reason: "Not yet reviewed. Mend it, or say here why it may stay.", expires: lastDay }
      : { ...pinned, reason: "It was there when this policy was started." };
  });
}

/** Writes a policy that all these boxes pass: what was observed, without what `check` cannot confirm for each. */
export function starterPolicy(boxes: Boxes, today = new Date()): StarterPolicy {
  const { mayListen, ...listening } = listenersOf(boxes);
  const waivers = waiversOf(boxes, today);
  const mayBeUnchecked = inAny(boxes, ({ findings }) =>
    [...findings.unchecked, ...findings.raised.filter(({ isPartial }) => isPartial)]
      .filter((finding) => isAbove(MAX_SEVERITY, finding))
      .map(({ id }) => id),
  );
  const observed = Object.entries(observedExpectations(boxes, listening)).filter(([, value]) => value !== undefined);
  const confirmed = observed.filter(([key, value]) =>
    boxes.every(
      (box) =>
        checkBox(box, { version: 2, expect: { [key]: value }, mayListen, mayBeUnchecked, waivers }, today).status ===
        "holds",
    ),
  );
  if (confirmed.length < MIN_EXPECTATIONS)
    throw new InputError("too little was observed in this input to start a policy from");
  const expect: Expectations = Object.fromEntries(confirmed);
  const dropped = observed.map(([key]) => key).filter((key) => !(key in expect));
  const warnings = waivers
    .filter(({ expires }) => expires)
    .map(
      ({ finding, subject = [], expires }) =>
        `${finding} is high (${someOf(subject)}). It is waived only until ${expires}.`,
    );
  const comments = compact([
    `What was observed of ${count(boxes.length, "box", "boxes")}. ${ADVICE}`,
    dropped.length && `Left out, since they differ or could not be confirmed: ${dropped.join(", ")}.`,
    !expect.operators && "No operator was recognised, so none is pinned. A signature of your own can name it.",
    ...warnings,
    mayBeUnchecked &&
      "The findings under mayBeUnchecked could not be looked for in full. One that is found still fails.",
  ]);
  const policy: Policy = {
    version: 2,
    expect,
    mayListen: expect.listeners && mayListen?.length ? mayListen : undefined,
    mayBeUnchecked,
    waivers,
  };
  const header = comments.map((line) => `# ${line.replace(/\s/g, " ")}\n`).join("");
  return { text: header + stringify(policy), warnings };
}
