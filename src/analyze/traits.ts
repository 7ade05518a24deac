import { probes, type SourceId } from "../catalogue/probes.ts";
import { ancestorsOf, topmost } from "../process/tree.ts";
import type { Facts } from "../sources/facts.ts";
import { hidepidOption, mountOf } from "../sources/mounts.ts";
import { isCustom, type Process } from "../sources/processes.ts";
import { isPacked } from "../sources/programs.ts";
import { namedTrustFiles } from "../sources/trust.ts";
import { globAny } from "../util/glob.ts";
import { compact, unique } from "../util/text.ts";
import { mayCallUnknownModel } from "./conduct.ts";
import type { Coverage } from "./coverage.ts";
import { inferred, observed } from "./evidence.ts";
import { isNonStock, mayListenUnseen, socketsOf } from "./listeners.ts";
import type { ProgramDoubt, Reason } from "./reasons.ts";
import { couldBeInteractive, type RoleHolder, type Roles } from "./roles.ts";
import { isSurelyOn, programMount } from "./seal.ts";
import { isOpaque, type Stack } from "./stack.ts";
import { type Evidence, isSealedProgram, type Trait, type Traits } from "./types.ts";

const MAX_EVIDENCE = 8;

/** What the traits, the layout and the findings are judged from. */
export interface AnalysisInput {
  facts: Facts;
  coverage: Coverage;
  stack: Stack;
  roles: Roles;
}

type TraitResult = Trait<Reason>;

const yes = (...evidence: Evidence<Reason>[]): TraitResult => ({
  value: "yes",
  evidence: evidence.slice(0, MAX_EVIDENCE),
});
const no = (reason: Reason, source?: SourceId): TraitResult => ({ value: "no", evidence: [observed(reason, source)] });
const unknown = (reason: Reason): TraitResult => ({ value: "unknown", evidence: [inferred(reason)] });

function isolated({ facts, coverage, stack }: AnalysisInput): TraitResult {
  const { vmm, containers, withheld } = stack;
  const layers = ["none", "unknown"].includes(vmm.id) ? containers : [vmm, ...containers];
  if (layers.length) return yes(observed({ code: "inside-layers", names: layers.map(({ name }) => name) }));
  if (facts.tenant.namespaces.pid === "child") return yes(observed({ code: "own-pid-namespace" }, "namespaces"));
  const sawHardware = vmm.id === "none" || coverage.sawAll("hardware");
  const sawContainers = facts.tenant.namespaces.pid === "initial" || facts.processes.kernelThreads;
  const mayBeHidden =
    withheld.some(({ kind, id }) => kind !== "platform" && id !== "none") || facts.access.landlock.signs.length > 0;
  return sawHardware && sawContainers && !mayBeHidden ? no({ code: "no-layer" }) : unknown({ code: "layers-unseen" });
}

/** A vendor may put Landlock around the commands in its box, which is then still the vendor's box. */
function isLandlockWrapper({ containers, platformEntries }: Stack): boolean {
  const isHosted = platformEntries.some(({ category }) => category === "agent" || category === "provider");
  return !isHosted && containers.some(({ id }) => id === "landlock");
}

function wrapper({ facts, stack, coverage }: AnalysisInput): TraitResult {
  const { processes, tenant } = facts;
  // In a table that was cut, a later mount may cover any of those that were seen.
  const mounts = coverage.isRefused("mounts") ? [] : facts.mounts;
  const init = processes.list.find(({ pid }) => pid === 1);
  if (init?.kind === "jail") return yes(observed({ code: "jail-launcher", process: init }, "processes", init.args));
  if (isLandlockWrapper(stack)) return yes(observed({ code: "landlock-domain" }, "landlock"));
  const cwd = processes.list.find(({ pid }) => pid === processes.selfPid)?.cwd;
  const workMount = cwd === undefined ? undefined : mountOf(mounts, cwd);
  // A condition is undefined if it was not seen, and only a false one rules a wrapper out.
  const conditions = [
    mountOf(mounts, "/")?.readOnly,
    tenant.noNewPrivileges,
    workMount && !workMount.readOnly && workMount.type !== "tmpfs",
    init && init.kind !== "init" && !processes.list.some((other) => other.pid !== processes.selfPid && isCustom(other)),
  ];
  if (conditions.every(Boolean)) return yes(observed({ code: "wrapper-mounts" }, "mounts", cwd));
  return init && conditions.includes(false) && !coverage.isRefused("landlock")
    ? no({ code: "no-jail-launcher" }, "processes")
    : unknown({ code: "wrapper-unseen" });
}

/** Whether every process that could be an operator or a harness is listed, and our ancestors lead up to the top. */
function sawProcessTree({ processes }: Facts, ancestors: readonly Process[]): boolean {
  const { hasAllCustom, list, selfPid } = processes;
  const top = ancestors.at(-1) ?? list.find(({ pid }) => pid === selfPid);
  return hasAllCustom && list.some(({ pid }) => pid === 1) && (top === undefined || top.ppid === 0);
}

function controlAgent({ facts, roles, coverage }: AnalysisInput): TraitResult {
  const { operators, ancestors, bystanders } = roles;
  if (operators.length) return yes(...operators.map(({ evidence }) => evidence));
  if (!sawProcessTree(facts, ancestors)) return unknown({ code: "tree-unseen" });
  const sawSockets = coverage.isComplete("sockets") && !coverage.isRefused("vsock");
  const services = facts.processes.list.filter(
    (process) =>
      isNonStock(process) &&
      !process.hasTerminal &&
      process.pid !== facts.processes.selfPid &&
      !bystanders.includes(process),
  );
  const isFullyObserved = ({ hasTerminal, sockets }: Process): boolean =>
    sockets !== undefined && (hasTerminal === false || !sockets.length);
  const unseen = [
    ...ancestors.filter(({ kind }) => kind === "login" && coverage.isRefused("vsock")),
    ...services.filter(
      (process) =>
        !sawSockets || (ancestors.includes(process) ? !isFullyObserved(process) : mayListenUnseen(process, facts)),
    ),
  ];
  if (unseen.length) return unknown({ code: "sockets-unseen", processes: unseen });
  // Any of these could be a control agent, although it did not start the scan.
  const harnesses = roles.harnesses.map(({ process }) => process);
  const others = services.filter((process) => !harnesses.includes(process) && socketsOf(process, facts).length > 0);
  return others.length
    ? unknown({ code: "other-services", processes: others })
    : no({ code: "no-control-agent" }, "processes");
}

/** Why each of these could be a harness. */
function doubtsAbout(unread: readonly Process[], callers: readonly Process[]): Reason[] {
  const doubtAbout = (process: Process): ProgramDoubt => {
    if (callers.includes(process)) return "callers-unclear";
    if (process.program && isPacked(process.program)) return "programs-packed";
    return mayCallUnknownModel(process) ? "tools-without-endpoint" : "programs-unread";
  };
  return unique(unread.map(doubtAbout)).map((code) => ({
    code,
    processes: unread.filter((process) => doubtAbout(process) === code),
  }));
}

function harnessInside({ facts, roles, coverage }: AnalysisInput): TraitResult {
  const { harnesses, modelCallers, unread, clean, ancestors } = roles;
  if (harnesses.length) return yes(...harnesses.map(({ evidence }) => evidence));
  if (!facts.processes.search) return unknown({ code: "nothing-searched" });
  const callers = modelCallers.map(({ process }) => process);
  if (unread.length)
    return { value: "unknown", evidence: doubtsAbout(unread, callers).map((doubt) => inferred(doubt)) };
  if (!sawProcessTree(facts, ancestors) || !coverage.isComplete("programs")) return unknown({ code: "tree-unseen" });
  const evidence = compact([
    callers.length && inferred({ code: "callers-only", processes: callers }, "programs"),
    (clean.length || !callers.length) && observed({ code: "programs-clean", processes: clean }, "programs"),
  ]);
  return { value: "no", evidence };
}

function howStarted(harness: Process, chain: readonly Process[], stack: Stack): TraitResult {
  const session = chain.find(({ kind, hasTerminal }) => kind === "login" || (kind === "shell" && hasTerminal));
  if (session) return no({ code: "started-in-session", process: session }, "processes");
  const shell = isOpaque(stack) && chain.find(couldBeInteractive);
  if (shell) return unknown({ code: "terminal-unseen", process: shell });
  const top = chain.at(-1) ?? harness;
  if (top.ppid !== 0 && top.pid !== 1) return unknown({ code: "ancestors-unseen" });
  return yes(observed({ code: "no-session-above", process: harness }, "processes"));
}

/** Holds if the platform started any of the harnesses, since a person may have started a second one. */
function platformStarted(input: AnalysisInput): TraitResult {
  const harnesses = input.roles.harnesses.map(({ process }) => process);
  const { list } = input.facts.processes;
  const byPid = new Map(list.map((process) => [process.pid, process]));
  // A harness that another one started can give no better answer than that one.
  const answers = topmost(harnesses, list).map((process) =>
    howStarted(process, ancestorsOf(process, byPid), input.stack),
  );
  const [best] = ["yes", "unknown", "no"].flatMap((wanted) => answers.filter(({ value }) => value === wanted));
  return best ?? unknown({ code: "no-harness-to-judge" });
}

function sealed({ facts, roles: { harnesses, operators }, coverage }: AnalysisInput): TraitResult {
  const byProcess = new Map([...harnesses, ...operators].map((holder) => [holder.process, holder]));
  const holders = [...byProcess.values()].filter(({ process }) => isCustom(process));
  const processesOf = (some: readonly RoleHolder[]): Process[] => some.map(({ process }) => process);
  const evidence = compact([
    ...harnesses.map(
      ({ process, programSeal }) =>
        isSealedProgram(programSeal) &&
        observed({ code: "read-only-program", process, programSeal }, "mounts", programMount(process, facts)?.at),
    ),
    ...holders.map(
      ({ process, inspection }) =>
        inspection === "sealed" &&
        observed({ code: "closed-to-peer", process, isRoot: !facts.tenant.uid }, "processes"),
    ),
  ]);
  if (evidence.length) return yes(...evidence);
  if (!holders.length) return unknown({ code: "nobody-to-judge" });
  const closed = holders.filter(({ inspection }) => inspection !== "allowed");
  if (closed.some(({ inspection }) => inspection === "not-root"))
    return unknown({ code: "closed-to-non-root", processes: processesOf(closed) });
  // A table that the collector shortened is enough, since the mounts that it leaves out hold no program.
  const sawMounts = coverage.of("mounts").status === "ok" && !coverage.isRefused("mounts");
  const isMountUnsure = ({ process, programSeal }: RoleHolder): boolean => {
    const mount = programMount(process, facts);
    if (!sawMounts || !mount || !isSurelyOn(mount, process, facts)) return true;
    return Boolean(mount.readOnly) && programSeal === "unknown";
  };
  if (closed.length || harnesses.some(isMountUnsure)) return unknown({ code: "seal-unseen" });
  return no({ code: "inspectable", processes: processesOf(holders) }, "processes");
}

function gateway({ facts, coverage, roles }: AnalysisInput): TraitResult {
  const { network, environment } = facts;
  const { modelHosts, socketVariables } = probes.inference;
  const [proxy] = network.proxies;
  const authority = network.authorities.find(({ variables }) => variables.length);
  const pin = network.pins.find(({ name }) => globAny(modelHosts, name));
  const socket = environment.find(({ name }) => globAny(socketVariables, name));
  const harnesses = roles.harnesses.map(({ process }) => process);
  // It shows the way out even to a scan that did not inherit the harness's variables.
  const filter = facts.processes.list.find(
    (process) => !harnesses.includes(process) && facts.allowLists.some(({ pid }) => pid && pid === process.pid),
  );
  const routingVariables = [...probes.inference.proxyVariables, ...socketVariables];
  const evidence = compact([
    ...harnesses.slice(0, 1).map((process) => {
      const variable = process.startedBy?.variables.find((name) => globAny(routingVariables, name));
      return variable && !proxy && !socket && observed({ code: "set-for-harness", process }, "launchers", variable);
    }),
    pin && observed({ code: "model-host-pinned" }, "hosts", `${pin.address} ${pin.name}`),
    proxy && observed({ code: "proxy-set" }, "environment", compact([proxy.name, proxy.value]).join("=")),
    authority && observed({ code: "private-ca", authority }, "trust", authority.subject ?? authority.path),
    socket && observed({ code: "inference-socket" }, "environment", socket.name),
    filter && observed({ code: "filtering-proxy", process: filter }, "allow-lists"),
  ]);
  if (evidence.length) return yes(...evidence);
  const mayHideAuthority = namedTrustFiles(environment).length > 0 && coverage.isRefused("trust");
  if (!coverage.sawAll("gateway") || mayHideAuthority) return unknown({ code: "gateway-unseen" });
  const isOurEnvironment = !harnesses.length || harnesses.some((process) => roles.ancestors.includes(process));
  return isOurEnvironment ? no({ code: "no-gateway" }, "environment") : unknown({ code: "other-environment" });
}

function fullView({ facts, stack }: AnalysisInput): TraitResult {
  const { kernelThreads, hasAllNear } = facts.processes;
  const option = hidepidOption(facts.mounts);
  if (option) return no({ code: "hidepid", option }, "mounts");
  if (kernelThreads) return yes(observed({ code: "kernel-threads" }, "processes"));
  if (isOpaque(stack)) return yes(inferred({ code: "user-space-kernel" }));
  return hasAllNear ? no({ code: "no-kernel-threads" }, "processes") : unknown({ code: "tree-unseen" });
}

export function judgeTraits(input: AnalysisInput): Traits<Reason> {
  return {
    isolated: isolated(input),
    wrapper: wrapper(input),
    controlAgent: controlAgent(input),
    harnessInside: harnessInside(input),
    platformStarted: platformStarted(input),
    sealed: sealed(input),
    gateway: gateway(input),
    fullView: fullView(input),
  };
}
