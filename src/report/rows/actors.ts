import type { Analysis } from "../../analyze/analyze.ts";
import { type RoleHolder, roleProcesses } from "../../analyze/roles.ts";
import { probes } from "../../catalogue/probes.ts";
import { endpointsAmong } from "../../process/endpoints.ts";
import type { Facts } from "../../sources/facts.ts";
import { describeProcess, isCustom, type Process } from "../../sources/processes.ts";
import type { SearchedProgram } from "../../sources/programs.ts";
import { listenerNames } from "../../sources/sockets.ts";
import { globAny } from "../../util/glob.ts";
import { compact, count, listOf, someOf, splitWords, uncapitalize, unique } from "../../util/text.ts";
import { formatSize } from "../../util/units.ts";
import { describeReason } from "../reasons.ts";
import { INSPECTION_WORDS, PROGRAM_SEAL_WORDS } from "../seal-words.ts";
import { type Cell, cell, reported, unobservable, verbatim } from "./cell.ts";

export function describeProgram(program: SearchedProgram | undefined): string | undefined {
  if (!program?.bytes && !program?.runtime) return undefined;
  const { bytes, runtime, via, crates } = program;
  const form = via === "script" || via === "module" ? via : "binary";
  return compact([bytes && formatSize(bytes), runtime, form, crates.length && `with ${someOf(crates, 3)}`]).join(" ");
}

function programDetails({ program }: Process): (string | undefined)[] {
  const { version, package: name = "version" } = program?.identity ?? {};
  return [version && `${name} ${version}`, describeProgram(program)];
}

function describeHolder({ process, sockets }: RoleHolder): string {
  const details = compact([
    process.pid !== undefined && `PID ${process.pid}`,
    process.ppid === 0 && process.pid !== 1 && "parent 0",
    ...programDetails(process),
  ]);
  const names = listenerNames(sockets);
  const listeners = names.length ? ` on ${someOf(names, 3)}` : "";
  return `${process.label}${details.length ? ` (${details.join(", ")})` : ""}${listeners}`;
}

export function operator({ roles, layout, facts }: Analysis): Cell {
  if (layout.claim.traits.controlAgent.value === "no") return cell("observed", ["none in view"]);
  const described = roles.operators.slice(0, 5).map((holder) => {
    const { pid } = holder.process;
    return pid !== undefined && pid === facts.processes.selfPid
      ? "our own process was started from outside"
      : verbatim(describeHolder(holder));
  });
  const isHinted = facts.sockets.some(({ isHint }) => isHint) && described.length > 0;
  const hint = isHinted && "the vsock port is read off its arguments";
  const basis = roles.operators.some(({ evidence }) => evidence.basis === "observed") ? "observed" : "inferred";
  return cell(basis, [...described, hint], "Not seen; the process tree would show it");
}

function shortCapabilities(names: readonly string[]): string {
  return names.length > 8 ? count(names.length, "capability", "capabilities") : names.join(", ");
}

export function seal(analysis: Analysis): Cell {
  const { roles, facts, layout } = analysis;
  const { tenant } = facts;
  const { sealed, controlAgent } = layout.claim.traits;
  const actors = [...roles.harnesses, ...roles.operators];
  const states = (["sealed", "not-root", "allowed"] as const).map((state) => {
    const names = unique(actors.filter(({ inspection }) => inspection === state).map(({ process }) => process.label));
    const subject = names.length > 1 ? `the processes ${someOf(names, 3)} are` : `the process ${names[0]} is`;
    return names.length && `${subject} ${INSPECTION_WORDS[state]}`;
  });
  const { programSeal = "unknown" } = roles.harnesses[0] ?? {};
  const seen = compact([
    sealed.value === "no" && "no seal",
    programSeal !== "unknown" && `the harness's program is ${PROGRAM_SEAL_WORDS[programSeal]}`,
    ...states,
    roles.pid1?.dumpable === "no" && "PID 1 is non-dumpable, or guarded by a security module (inferred)",
    tenant.removedCapabilities?.length && `we lack ${shortCapabilities(tenant.removedCapabilities)}`,
    tenant.seccomp === "filter" &&
      (tenant.seccompFilters ? count(tenant.seccompFilters, "seccomp filter") : "a seccomp filter"),
    tenant.noNewPrivileges && "NoNewPrivs",
    !actors.length && tenant.seccomp && controlAgent.value === "no" && "no operator in view to be sealed",
  ]);
  const otherwise = "Not seen; a scan from inside would test it";
  return cell(seen.length ? "observed" : "catalogue", [...seen, reported(analysis, "seal")], otherwise);
}

export function harness({ roles, layout }: Analysis): Cell {
  const { value, evidence } = layout.claim.traits.harnessInside;
  if (value === "unknown")
    return unobservable(`Not known: ${evidence.map(({ says }) => uncapitalize(describeReason(says))).join("; ")}`);
  if (value === "no") {
    const searched = roles.clean.length
      ? `no inference endpoint in ${someOf(unique(roles.clean.map(({ label }) => label)))}`
      : "only stock and catalogued programs run";
    return cell("inferred", [roles.operators.length ? "outside the box, if there is one" : "none found", searched]);
  }
  const described = roles.harnesses
    .slice(0, 3)
    .map(({ process, readOnlyMount: mount }) =>
      compact([describeProcess(process), ...programDetails(process), mount && `read-only at ${mount}`]).join(", "),
    );
  return cell(evidence[0]?.basis ?? "inferred", [`in the box: ${described.join("; ")}`]);
}

/** The URLs in the arguments of the operator, the harness and the other programs that were searched. */
export function backendUrls(facts: Facts, holders: readonly Process[]): string[] {
  const words = facts.processes.list
    .filter((process) => holders.includes(process) || (isCustom(process) && process.program?.path))
    .flatMap(({ args }) => splitWords(args ?? ""));
  return unique(compact(words.map((word) => /^(?:--[\w-]+=)?((?:https?|wss?):\/\/.+)/.exec(word)?.[1])));
}

export function modelPath(analysis: Analysis): Cell {
  const { facts, roles, layout } = analysis;
  const { modelHosts, socketVariables, modelVariables } = probes.inference;
  const found = endpointsAmong(unique(roles.harnesses.flatMap(({ process }) => process.program?.found ?? [])));
  const socket = facts.environment.find(({ name }) => globAny(socketVariables, name));
  const baseUrl = facts.environment.find(({ name, value }) => modelVariables.includes(name) && value);
  const pin = facts.network.pins.find(({ name }) => globAny(modelHosts, name));
  const alpn = facts.egress.attempts.find(({ host, alpn }) => alpn && globAny(modelHosts, host))?.alpn;
  const urls = backendUrls(facts, roleProcesses(roles)).map((url) => (/graphql/i.test(url) ? `${url} (GraphQL)` : url));
  const isOutside = layout.claim.traits.harnessInside.value === "no";
  const seen = compact([
    isOutside && "none seen from the box",
    found.length && `the harness holds ${listOf(found)}`,
    socket && `a Unix socket, named by ${socket.name}`,
    verbatim(baseUrl && `${baseUrl.name} is ${baseUrl.value}`),
    verbatim(pin && `${pin.name} goes to ${pin.address}`),
    alpn && `the model host speaks ${alpn === "h2" ? "HTTP/2" : alpn}`,
    urls.length && `a backend is named in arguments: ${someOf(urls, 2)}`,
  ]);
  const otherwise = "Not known; it needs a search of the harness's program";
  return cell(seen.length ? "inferred" : "catalogue", [...seen, reported(analysis, "model")], otherwise);
}
