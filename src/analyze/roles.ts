import { probes } from "../catalogue/probes.ts";
import type { Catalogue, ProgramSignature } from "../catalogue/types.ts";
import { endpointsAmong } from "../process/endpoints.ts";
import { cachedSpellings, matchesProcess } from "../process/match.ts";
import { type Relatives, relativesOf, withAncestors } from "../process/tree.ts";
import type { Facts } from "../sources/facts.ts";
import { isCustom, type Process } from "../sources/processes.ts";
import { listenerName, type Socket } from "../sources/sockets.ts";
import { splitWords, unique } from "../util/text.ts";
import { inferred, observed } from "./evidence.ts";
import { isNonStock, listenerInArguments, mustListen, socketsOf } from "./listeners.ts";
import type { Reason } from "./reasons.ts";
import { dedicatedReadOnlyMount, inspectionOf, type Pid1Access, pid1Access, programSealOf } from "./seal.ts";
import { isOpaque, type Stack } from "./stack.ts";
import type { Evidence, Inspection, ProgramSeal } from "./types.ts";

const MAX_OPERATORS = 60;

/** How a process was recognised. */
interface Recognition {
  evidence: Evidence<Reason>;
  /** Set for a harness that the catalogue knows by name, as opposed to one recognised by the strings in it. */
  isKnown?: boolean;
  /** The listener by which it was recognised as an operator. Its `pids` are empty if they could not be read. */
  identifyingListener?: Socket;
}

/** An operator or a harness. */
export interface RoleHolder extends Recognition {
  process: Process;
  inspection: Inspection;
  programSeal: ProgramSeal;
  sockets: Socket[];
  /** The read-only mount that holds its program, unless that is a system mount. */
  readOnlyMount?: string;
}

export interface Roles {
  operators: RoleHolder[];
  harnesses: RoleHolder[];
  /** Processes that are not stock, and whose whole program was searched without finding an inference endpoint. */
  clean: Process[];
  /** Those whose program could not be searched in full, so that any of them could be a harness. */
  unread: Process[];
  /** Browsers, editors and the like, which are known to be neither. */
  bystanders: Process[];
  /** The ancestors of the scan's own process, nearest first. */
  ancestors: Process[];
  pid1?: Pid1Access;
}

interface RoleContext {
  facts: Facts;
  stack: Stack;
  relatives: Relatives<Process>;
  /** The harnesses, their ancestors and our own. Any of them may be acting on commands from outside. */
  starters: ReadonlySet<Process>;
  harnesses: readonly Process[];
  signatures: ReadonlyMap<Process, ProgramSignature | undefined>;
}

/** Whether it is a shell that was given neither a script nor a command: `bash -l`, but not `bash -lc` or `sh x.sh`. */
export function couldBeInteractive({ kind, args = "" }: Process): boolean {
  const words = splitWords(args).slice(1);
  return kind === "shell" && words.every((word) => /^-(?![a-z]*c$)/.test(word));
}

/** Recognises a process that takes commands over a socket. */
function asService(process: Process, { facts, harnesses }: RoleContext): Recognition | undefined {
  const isHarness = harnesses.includes(process);
  // Any harness connects to its model and uses Unix sockets for its tools, so only a listening port counts for it.
  const sockets = socketsOf(process, facts).filter(
    ({ protocol, isListening }) => !isHarness || (isListening && protocol !== "unix"),
  );
  const listener = sockets.find(({ isListening, isHint }) => isListening && !isHint);
  if (listener)
    return {
      evidence: observed({ code: "service-listens", process }, "sockets", listenerName(listener)),
      identifyingListener: listener,
    };
  // A connection counts only without a terminal, since a program that a person started may hold one too.
  if (process.hasTerminal === false && sockets.some(({ isListening }) => !isListening))
    return { evidence: observed({ code: "service-connected", process }, "sockets") };
  const named = listenerInArguments(process, facts);
  if (named)
    return {
      evidence: inferred({ code: "service-names-port", process }, "sockets", listenerName(named)),
      identifyingListener: named,
    };
  return mustListen(process, facts)
    ? { evidence: inferred({ code: "service-user-listens", process }, "sockets") }
    : undefined;
}

function asOperator(process: Process, context: RoleContext): Recognition | undefined {
  const { facts, stack, relatives, starters, signatures } = context;
  const { pid, args, kind, hasTerminal } = process;
  const program = signatures.get(process);
  const hasOwnInit = stack.containerEntries.some(({ ownInit }) => ownInit);
  if (pid === 1 && isCustom(process) && pid !== facts.processes.selfPid && !hasOwnInit)
    return { evidence: observed({ code: "custom-init", process }, "processes", args) };
  if (relatives.outsiders.includes(process) && !hasTerminal && !(isOpaque(stack) && couldBeInteractive(process)))
    return { evidence: observed({ code: "started-from-outside", process }, "processes", args) };
  const isVsock = ({ protocol, isHint }: Socket): boolean => protocol === "vsock" && !isHint;
  if (kind === "login" && pid !== 1 && socketsOf(process, facts).some(isVsock))
    return { evidence: observed({ code: "login-over-vsock", process }, "vsock") };
  if (pid !== 1 && starters.has(process) && isNonStock(process) && !hasTerminal) {
    const service = program?.role !== "bystander" && asService(process, context);
    if (service) return service;
  }
  const agents = stack.platformEntries.flatMap(({ operators }) => operators ?? []);
  if (agents.length && matchesProcess(agents, cachedSpellings(process)))
    return { evidence: { ...observed({ code: "known-operator", process }, "processes", args), basis: "catalogue" } };
  return program?.role === "executor"
    ? { evidence: observed({ code: "known-executor", process, program }, "processes", args) }
    : undefined;
}

/** A script that was searched in full, calls no model and has no child is no harness, even if it is named like one. */
function isNamesake({ pid, program }: Process, list: readonly Process[]): boolean {
  return Boolean(
    program?.isFollowed && !endpointsAmong(program.found).length && !list.some(({ ppid }) => ppid === pid),
  );
}

/** If both match, an executor wins over a harness, since its pattern names a mode of the same program. */
function signatureOf(process: Process, list: readonly Process[], catalogue: Catalogue): ProgramSignature | undefined {
  const commands = cachedSpellings(process);
  const matching = catalogue.programs.filter((entry) => matchesProcess(entry.process, commands));
  const entry = matching.find(({ role }) => role === "executor") ?? matching[0];
  return entry?.role === "harness" && isNamesake(process, list) ? undefined : entry;
}

function needsSearch(process: Process): boolean {
  const { program } = process;
  if (program) return !["stock", "bystander"].includes(program.via) && program.status !== "self";
  return isNonStock(process);
}

/** Searching only the entry script is not enough, since the call to the model is usually in code that it loads. */
function wasSearchedWhole({ program, kind }: Process): boolean {
  if (program?.status !== "ok" || probes.inference.packedRuntimes.includes(program.runtime ?? "")) return false;
  return program.isFollowed ?? (["exe", "name"].includes(program.via) || kind === "shell");
}

function toRoleHolder(process: Process, recognition: Recognition, facts: Facts): RoleHolder {
  return {
    process,
    inspection: inspectionOf(process, facts.tenant),
    programSeal: programSealOf(process, facts),
    sockets: socketsOf(process, facts),
    readOnlyMount: dedicatedReadOnlyMount(process, facts),
    ...recognition,
  };
}

function findHarnesses(
  signatures: RoleContext["signatures"],
  facts: Facts,
): Pick<Roles, "harnesses" | "clean" | "unread"> {
  const byName: RoleHolder[] = [];
  const byStrings: RoleHolder[] = [];
  const others: Process[] = [];
  for (const [process, program] of signatures) {
    if (program?.role === "harness") {
      const evidence = observed({ code: "known-harness", process, program }, "processes", process.args);
      byName.push(toRoleHolder(process, { evidence, isKnown: true }, facts));
    }
    if (program || !needsSearch(process)) continue;
    const [endpoint] = endpointsAmong(process.program?.found ?? []);
    if (endpoint) {
      const evidence = inferred({ code: "holds-endpoint", process }, "programs", endpoint);
      byStrings.push(toRoleHolder(process, { evidence }, facts));
    } else if (isCustom(process) || process.kind === "shell") others.push(process);
  }
  return {
    // Those known by name come first, since a mere launcher may hold the same strings.
    harnesses: [...byName, ...byStrings],
    clean: others.filter(wasSearchedWhole),
    unread: others.filter((process) => !wasSearchedWhole(process)),
  };
}

function findOperators(context: RoleContext): RoleHolder[] {
  const operators: RoleHolder[] = [];
  for (const process of context.facts.processes.list) {
    const recognition = asOperator(process, context);
    if (recognition) operators.push(toRoleHolder(process, recognition, context.facts));
    if (operators.length === MAX_OPERATORS) break;
  }
  return operators;
}

/** Finds the harnesses, which call a model, and the operator's control agents, which take commands from outside. */
export function assignRoles(facts: Facts, stack: Stack, catalogue: Catalogue): Roles {
  const { list, selfPid } = facts.processes;
  const others = list.filter(({ kind, pid }) => kind !== "runner" && (pid === undefined || pid !== selfPid));
  const signatures = new Map(others.map((process) => [process, signatureOf(process, list, catalogue)]));
  const search = findHarnesses(signatures, facts);
  const harnesses = search.harnesses.map(({ process }) => process);
  const relatives = relativesOf(list, selfPid);
  const byPid = new Map(list.map((process) => [process.pid, process]));
  const starters = new Set([...relatives.ancestors, ...withAncestors(harnesses, byPid)]);
  return {
    operators: findOperators({ facts, stack, relatives, starters, harnesses, signatures }),
    ...search,
    bystanders: others.filter((process) => signatures.get(process)?.role === "bystander"),
    ancestors: relatives.ancestors,
    pid1: pid1Access(facts, isOpaque(stack)),
  };
}

/** The operators, then the harnesses. A process that is both comes twice. */
export function roleHolders<Holder>({ operators, harnesses }: { operators: Holder[]; harnesses: Holder[] }): Holder[] {
  return [...operators, ...harnesses];
}

/** The processes of the operators and the harnesses, each once. */
export function roleProcesses(roles: Roles): Process[] {
  return unique(roleHolders(roles).map(({ process }) => process));
}
