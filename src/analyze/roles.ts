import type { Catalogue, ProgramSignature } from "../catalogue/types.ts";
import { endpointsAmong } from "../process/endpoints.ts";
import { cachedSpellings, matchesProcess } from "../process/match.ts";
import { type Relatives, relativesOf, topmost, withAncestors } from "../process/tree.ts";
import { hasShellLoop } from "../process/vocabulary.ts";
import type { Facts } from "../sources/facts.ts";
import { isCustom, type Process } from "../sources/processes.ts";
import { isPacked } from "../sources/programs.ts";
import { listenerName, type Socket } from "../sources/sockets.ts";
import { splitWords, unique } from "../util/text.ts";
import { canCallModel, mayCallUnknownModel } from "./conduct.ts";
import { inferred, observed } from "./evidence.ts";
import { isNonStock, listenerInArguments, mustListen, socketsOf } from "./listeners.ts";
import type { HarnessReason, Reason } from "./reasons.ts";
import { dedicatedReadOnlyMount, inspectionOf, type Pid1Access, pid1Access, programSealOf } from "./seal.ts";
import { isOpaque, type Stack } from "./stack.ts";
import { judgeCallers, startersOf } from "./standing.ts";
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

/** A process that can call a model, and was not found to be a harness. */
export interface ModelCaller {
  process: Process;
  evidence: Evidence<Reason>;
  /** What was seen of it fits a harness as well. */
  mayBeHarness: boolean;
}

export interface Roles {
  operators: RoleHolder[];
  harnesses: RoleHolder[];
  modelCallers: ModelCaller[];
  /** Processes that are not stock, and whose whole program was searched without finding an inference endpoint. */
  clean: Process[];
  /** Any of these could be a harness: its program could not be searched in full, or the search left that open. */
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
  /** Those of the starters that start us or a harness as a user other than their own. */
  userChangers: ReadonlySet<Process>;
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

/** Another user's descriptors are closed to us, so a daemon that starts us as someone else needs no visible channel. */
function asUserChanger(
  process: Process,
  { userChangers, harnesses, signatures }: RoleContext,
): Recognition | undefined {
  if (!userChangers.has(process) || harnesses.includes(process) || signatures.get(process)) return undefined;
  return isNonStock(process) && process.pid !== 1 && !process.hasTerminal
    ? { evidence: inferred({ code: "starts-other-user", process }, "processes", process.args) }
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
  if (program?.role === "executor")
    return { evidence: observed({ code: "known-executor", process, program }, "processes", args) };
  return asUserChanger(process, context);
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
  if (program?.status !== "ok" || isPacked(program)) return false;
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

function harnessReason(process: Process, ourStarters: readonly Process[]): HarnessReason {
  if (ourStarters.includes(process)) return "calls-and-started-us";
  const own = process.program?.own;
  return own && hasShellLoop(own) ? "calls-and-has-shell-tool" : "calls-and-starts-commands";
}

function findHarnesses(
  signatures: RoleContext["signatures"],
  ourStarters: readonly Process[],
  facts: Facts,
): Pick<Roles, "harnesses" | "modelCallers" | "clean" | "unread"> {
  // Those known by name come first, since a mere launcher may hold the same strings.
  const harnesses = [...signatures].flatMap(([process, program]) => {
    if (program?.role !== "harness") return [];
    const evidence = observed({ code: "known-harness", process, program }, "processes", process.args);
    return toRoleHolder(process, { evidence, isKnown: true }, facts);
  });
  const searched = [...signatures].flatMap(([process, program]) => (!program && needsSearch(process) ? process : []));
  const callers = searched.filter(canCallModel);
  const known = harnesses.map(({ process }) => process);
  const conducts = judgeCallers(callers, known, ourStarters, facts);
  const modelCallers: ModelCaller[] = [];
  for (const process of callers) {
    const conduct = conducts.get(process);
    const [endpoint] = endpointsAmong(process.program?.found ?? []);
    if (conduct === "harness") {
      const code = harnessReason(process, ourStarters);
      harnesses.push(toRoleHolder(process, { evidence: inferred({ code, process }, "programs", endpoint) }, facts));
    } else {
      const mayBeHarness = conduct === "unclear" || !wasSearchedWhole(process);
      const evidence = inferred({ code: mayBeHarness ? "calls-unclear" : "only-calls", process }, "programs", endpoint);
      modelCallers.push({ process, evidence, mayBeHarness });
    }
  }
  const others = searched.filter(
    (process) => !conducts.has(process) && (isCustom(process) || process.kind === "shell"),
  );
  const isClean = (process: Process): boolean => wasSearchedWhole(process) && !mayCallUnknownModel(process);
  return {
    harnesses,
    modelCallers,
    clean: others.filter(isClean),
    unread: [
      ...others.filter((process) => !isClean(process)),
      ...modelCallers.flatMap(({ process, mayBeHarness }) => (mayBeHarness ? process : [])),
    ],
  };
}

/** Nothing is returned for root: whoever became root did so through sudo or the like, and was not confined. */
function ofOtherUsers(starters: readonly Process[], uid: number | undefined): Process[] {
  return uid ? starters.filter((starter) => starter.uid !== undefined && starter.uid !== uid) : [];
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
  // A jail's launcher may be a harness's own program under another name, but it only sets up the jail.
  const others = list.filter(
    ({ kind, pid }) => kind !== "runner" && kind !== "jail" && (pid === undefined || pid !== selfPid),
  );
  const signatures = new Map(others.map((process) => [process, signatureOf(process, list, catalogue)]));
  const byPid = new Map(list.map((process) => [process.pid, process]));
  const ourStarters = startersOf(selfPid === undefined ? undefined : byPid.get(selfPid), byPid);
  const search = findHarnesses(signatures, ourStarters, facts);
  const harnesses = search.harnesses.map(({ process }) => process);
  const relatives = relativesOf(list, selfPid);
  const starters = new Set([...relatives.ancestors, ...withAncestors(harnesses, byPid)]);
  const userChangers = new Set([
    ...ofOtherUsers(ourStarters, facts.tenant.uid),
    ...topmost(harnesses, list).flatMap((harness) => ofOtherUsers(startersOf(harness, byPid), harness.uid)),
  ]);
  return {
    operators: findOperators({ facts, stack, relatives, starters, userChangers, harnesses, signatures }),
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
