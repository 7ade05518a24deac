import { probes } from "../../catalogue/probes.ts";
import { BIND_SCOPES } from "../../formats/address.ts";
import { globAny } from "../../util/glob.ts";
import { splitWords } from "../../util/text.ts";
import type { Change, Direction } from "../changes.ts";

/** `same` says that it is no change at all. Undefined says that it is one, but has no bearing on the reach. */
export type Verdict = Direction | "same" | undefined;
type Rule = (change: Change) => Verdict;
type Comparison = (before: string, after: string, subject: string) => Verdict;

/** The kernel works out many settings and limits from the size of memory, which differs a little at each boot. */
const BOOT_VARIATION = 0.01;
const SMALLEST_VARYING = 2048;

export function isAboutTheSame(before: string, after: string): boolean {
  const [was, now] = [splitWords(before), splitWords(after)];
  const isClose = (a: number, b: number): boolean => a >= SMALLEST_VARYING && Math.abs(a - b) <= a * BOOT_VARIATION;
  return was.length === now.length && was.every((word, i) => word === now[i] || isClose(Number(word), Number(now[i])));
}

function byNumber(rise: Direction, fall: Direction): Comparison {
  return (before, after) => {
    if (isAboutTheSame(before, after)) return "same";
    if (Number(after) > Number(before)) return rise;
    return Number(after) < Number(before) ? fall : "unknown";
  };
}
export const higherIsWider = byNumber("wider", "narrower");
const lowerIsWider = byNumber("narrower", "wider");

/** For values that are listed from the narrowest to the widest. */
function inOrder(...values: string[]): Comparison {
  return (before, after) => {
    if (!values.includes(before) || !values.includes(after)) return "unknown";
    return values.indexOf(after) > values.indexOf(before) ? "wider" : "narrower";
  };
}

/** For a list, where each item gives the tenant something. */
const moreIsWider: Comparison = (before, after) => {
  const was = before.split(/, ?/);
  return after.split(/, ?/).every((item) => was.includes(item) || item === "none" || before === "all")
    ? "narrower"
    : "wider";
};

function rule(added: Verdict, removed: Verdict, changed: Comparison = () => "unknown"): Rule {
  return ({ kind, before = "", after = "", subject }) => {
    if (kind === "changed") return changed(before, after, subject);
    return kind === "added" || kind === "newly-visible" ? added : removed;
  };
}

/** Something that the tenant has, or can get at. */
const grant = (changed?: Comparison): Rule => rule("wider", "narrower", changed);
/** Something that holds the tenant back. */
const guard = (changed?: Comparison): Rule => rule("narrower", "wider", changed);
const anyChange = rule("unknown", "unknown");
const ifChanged = (changed?: Comparison): Rule => rule(undefined, undefined, changed);

export function settingComparison(name: string): Comparison | undefined {
  const { higherIsSafer, lowerIsSafer, saferInOrder } = probes.reach;
  const order = Object.entries(saferInOrder).find(([setting]) => setting === name)?.[1];
  if (order) return inOrder(...[...order].reverse());
  if (globAny(higherIsSafer, name)) return lowerIsWider;
  return globAny(lowerIsSafer, name) ? higherIsWider : undefined;
}

/** Settings come and go with modules and interfaces, which is no change unless one that protects is gone. */
const kernelSetting: Rule = ({ kind, subject, before = "", after = "" }) => {
  const compare = settingComparison(subject);
  if (kind === "changed")
    return compare?.(before, after, subject) ?? (isAboutTheSame(before, after) ? "same" : "unknown");
  const didProtect = compare === lowerIsWider && Number(before) > 0 && !subject.startsWith("net.");
  return kind === "removed" && didProtect ? "wider" : "same";
};

/** An account that nobody can log in to, such as a package brings, gives nothing. */
const account: Rule = (change) =>
  change.kind === "added" && /^uid [1-9]\d*, gid [1-9]\d*$/.test(change.after ?? "")
    ? "same"
    : grant(moreIsWider)(change);

/** What the tenant adds to its own agent is its own work. */
const vendorsKit =
  (whenAdded: Direction, whenRemoved: Direction): Rule =>
  (change) =>
    (change.after ?? change.before)?.includes("vendor's")
      ? rule(whenAdded, whenRemoved, () => undefined)(change)
      : undefined;

const user: Comparison = (before, after) => {
  if (before === "0") return "narrower";
  return after === "0" ? "wider" : "unknown";
};

/** Which way each aspect widens. An aspect that is not here describes the box, and has no bearing on the reach. */
export const RULES = {
  vmm: ifChanged(),
  container: guard(),
  kernel: ifChanged(),
  "boot line": anyChange,
  "kernel setting": kernelSetting,
  "writable kernel setting": grant(),
  uid: ifChanged(user),
  "root outside": ifChanged((before, after) => (before === "0" || after === "0" ? user(before, after, "") : "same")),
  "tenant's group": grant(),
  capability: grant(inOrder("bounding", "inheritable", "permitted", "effective")),
  seccomp: ifChanged(inOrder("strict", "filter", "off")),
  "seccomp filters": ifChanged(lowerIsWider),
  NoNewPrivs: ifChanged(inOrder("true", "false")),
  "security module": guard(),
  "security label": ifChanged((before, after) =>
    before === "unconfined" ? "narrower" : inOrder(before, "unconfined")(before, after, ""),
  ),
  namespace: ifChanged(inOrder("child", "PID 1's", "initial")),
  limit: guard(higherIsWider),
  "open file": grant(moreIsWider),
  account,
  "group member": grant(),
  "sudo rule": grant(inOrder("with a password", "with no password")),
  "file capability": grant(moreIsWider),
  process: grant(),
  "process's capabilities": ifChanged(moreIsWider),
  "process's flags": ifChanged(),
  "program SHA-256": ifChanged(),
  "program code": ifChanged(),
  seal: ifChanged(inOrder("sealed", "not-root", "allowed")),
  listener: grant(inOrder(...BIND_SCOPES)),
  "listener's owner": ifChanged(),
  "number of listeners": ifChanged(higherIsWider),
  "vsock listener": grant(),
  interface: grant(),
  route: grant(),
  "blocking route": guard(),
  resolver: grant(),
  "pinned host": guard(),
  proxy: guard(),
  "private CA": grant(),
  "allowed host": grant(),
  egress: ifChanged(inOrder("closed", "proxy-filtered", "proxy-only", "443-only", "open")),
  "way to host": ifChanged(inOrder("refused", "intercepted", "allowed")),
  variable: grant(inOrder("empty", "a placeholder", "set")),
  "variable's value": ifChanged(),
  secret: grant(inOrder("short-lived", "unknown", "long-lived")),
  "secret in arguments": grant(),
  "disk's mode": ifChanged(inOrder("read-only", "writable")),
  "MCP server": vendorsKit("wider", "narrower"),
  tool: vendorsKit("wider", "narrower"),
  hook: vendorsKit("unknown", "wider"),
} satisfies Record<string, Rule>;

/** Files and mounts are compared by code of their own, which gives the direction. */
export const PATH_ASPECTS = [
  "file",
  "folder",
  "socket",
  "device",
  "set-id program",
  "rule file",
  "link",
  "mount",
] as const;

export type GatedAspect = keyof typeof RULES | (typeof PATH_ASPECTS)[number];
export const GATED_ASPECTS = [...PATH_ASPECTS, ...Object.keys(RULES)] as GatedAspect[];

/** What went out of sight has no direction. The gate learns of it from the sources. */
export function verdictOn(change: Change): Verdict {
  if (change.kind === "no-longer-visible" || !Object.hasOwn(RULES, change.aspect)) return undefined;
  return RULES[change.aspect as keyof typeof RULES](change);
}
