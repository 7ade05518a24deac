import { probes } from "../catalogue/generated/probes.ts";
import type { Catalogue, ProgramSignature } from "../catalogue/types.ts";
import { endpointsAmong } from "../process/endpoints.ts";
import { cachedSpellings, matchesProcess } from "../process/match.ts";
import { isStockService } from "../process/program-class.ts";
import { ancestorsOf, type Relatives, relativesOf } from "../process/tree.ts";
import type { Facts } from "../sources/facts.ts";
import { isCustom, type Process } from "../sources/processes.ts";
import { listenerName, type Socket } from "../sources/sockets.ts";
import { splitWords, unique } from "../util/text.ts";
import { inferred, observed } from "./evidence.ts";
import { listenerInArguments, mustListen, socketsOf } from "./listeners.ts";
import type { Reason } from "./reasons.ts";
import { inspectionOf, ownReadOnlyMount, type Pid1Access, pid1Access, programSealOf } from "./seal.ts";
import { isOpaque, type Stack } from "./stack.ts";
import type { Evidence, Inspection, ProgramSeal } from "./types.ts";

const MAX_OPERATORS = 60;

/** How a process was recognised. */
interface Recognition {
  evidence: Evidence<Reason>;
  /** A harness that the catalogue knows by name, not one told only by its strings. */
  isKnown?: boolean;
  /** The listener that marked it as an operator. Its process may be closed to us. */
  markingListener?: Socket;
}

/** An operator or a harness. */
export interface RoleHolder extends Recognition {
  process: Process;
  inspection: Inspection;
  programSeal: ProgramSeal;
  sockets: Socket[];
  /** The read-only mount of its own that its program is on. */
  readOnlyMount?: string;
}

export interface Roles {
  operators: RoleHolder[];
  harnesses: RoleHolder[];
  /** The processes that are not stock whose programs were searched whole, and those that could not be. */
  clean: Process[];
  unread: Process[];
  /** Browsers, editors and the like, which are known to be neither. */
  bystanders: Process[];
  /** Ours, nearest first. */
  ancestors: Process[];
  pid1?: Pid1Access;
}

interface RoleContext {
  facts: Facts;
  stack: Stack;
  relatives: Relatives<Process>;
  /** Whoever started us or a harness, and so may have been told to from outside. */
  starters: ReadonlySet<Process>;
  harnesses: readonly Process[];
  known: ReadonlyMap<Process, ProgramSignature | undefined>;
}

function asService(process: Process, { facts, harnesses }: RoleContext): Recognition | undefined {
  const isHarness = harnesses.includes(process);
  // A harness talks to its model, and to its own tools over Unix sockets, whether or not anyone commands it.
  const own = socketsOf(process, facts).filter(
    ({ protocol, isListening }) => !isHarness || (isListening && protocol !== "unix"),
  );
  const listener = own.find(({ isListening, isHint }) => isListening && !isHint);
  if (listener)
    return {
      evidence: observed({ code: "service-listens", process }, "sockets", listenerName(listener)),
      markingListener: listener,
    };
  // Whatever a person starts at a terminal may hold a connection too.
  if (process.hasTerminal === false && own.some(({ isListening }) => !isListening))
    return { evidence: observed({ code: "service-connected", process }, "sockets") };
  const named = listenerInArguments(process, facts);
  if (named)
    return {
      evidence: inferred({ code: "service-names-port", process }, "sockets", listenerName(named)),
      markingListener: named,
    };
  return mustListen(process, facts)
    ? { evidence: inferred({ code: "service-user-listens", process }, "sockets") }
    : undefined;
}

function asOperator(process: Process, context: RoleContext): Recognition | undefined {
  const { facts, stack, relatives, starters, known } = context;
  const { pid, args, kind, hasTerminal } = process;
  const program = known.get(process);
  const hasOwnInit = stack.containerEntries.some(({ ownInit }) => ownInit);
  if (pid === 1 && isCustom(process) && pid !== facts.processes.selfPid && !hasOwnInit)
    return { evidence: observed({ code: "custom-init", process }, "processes", args) };
  if (relatives.outsiders.includes(process) && !hasTerminal && !(isOpaque(stack) && couldBeInteractive(process)))
    return { evidence: observed({ code: "started-from-outside", process }, "processes", args) };
  if (
    kind === "login" &&
    pid !== 1 &&
    socketsOf(process, facts).some(({ protocol, isHint }) => protocol === "vsock" && !isHint)
  )
    return { evidence: observed({ code: "login-over-vsock", process }, "vsock") };
  if (pid !== 1 && starters.has(process) && isCustom(process) && !hasTerminal && !isStockService(process.label)) {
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

/** A shell that was given neither a script nor a command. */
export function couldBeInteractive({ kind, args = "" }: Process): boolean {
  return (
    kind === "shell" &&
    splitWords(args)
      .slice(1)
      .every((word) => /^-(?![a-z]*c$)/.test(word))
  );
}

/** An executor wins over a harness, since its pattern names a mode of the same program. */
function knownProgram(process: Process, catalogue: Catalogue): ProgramSignature | undefined {
  const commands = cachedSpellings(process);
  const matching = catalogue.programs.filter((entry) => matchesProcess(entry.process, commands));
  return matching.find(({ role }) => role === "executor") ?? matching[0];
}

function needsSearch(process: Process): boolean {
  const { program, label } = process;
  if (program) return !["stock", "bystander"].includes(program.via) && program.status !== "self";
  return isCustom(process) && !isStockService(label);
}

/** An entry script says little: the call is usually in the code that it loads. */
function wasSearchedWhole({ program, kind }: Process): boolean {
  if (program?.status !== "ok" || probes.inference.packedRuntimes.includes(program.runtime ?? "")) return false;
  return program.isFollowed ?? (["exe", "name"].includes(program.via) || kind === "shell");
}

/** A script that was read whole, calls no model and has started nothing only shares a harness's name. */
function isNamesake({ pid, program }: Process, list: readonly Process[]): boolean {
  return Boolean(
    program?.isFollowed && !endpointsAmong(program.found).length && !list.some(({ ppid }) => ppid === pid),
  );
}

export function assignRoles(facts: Facts, stack: Stack, catalogue: Catalogue): Roles {
  const { list, selfPid } = facts.processes;
  const others = list.filter(({ kind, pid }) => kind !== "runner" && (pid === undefined || pid !== selfPid));
  const known = new Map(
    others.map((process) => {
      const entry = knownProgram(process, catalogue);
      return [process, entry?.role === "harness" && isNamesake(process, list) ? undefined : entry];
    }),
  );
  const toHolder = (process: Process, recognition: Recognition): RoleHolder => ({
    process,
    inspection: inspectionOf(process, facts.tenant),
    programSeal: programSealOf(process, facts),
    sockets: socketsOf(process, facts),
    readOnlyMount: ownReadOnlyMount(process, facts),
    ...recognition,
  });

  const [byName, byStrings, clean, unread]: [RoleHolder[], RoleHolder[], Process[], Process[]] = [[], [], [], []];
  for (const [process, program] of known) {
    const [endpoint] = endpointsAmong(process.program?.found ?? []);
    if (program?.role === "harness") {
      const evidence = observed({ code: "known-harness", process, program }, "processes", process.args);
      byName.push(toHolder(process, { evidence, isKnown: true }));
    } else if (program || !needsSearch(process)) {
      // Known to be no harness.
    } else if (endpoint) {
      byStrings.push(
        toHolder(process, { evidence: inferred({ code: "holds-endpoint", process }, "programs", endpoint) }),
      );
    } else if (isCustom(process) || process.kind === "shell") {
      (wasSearchedWhole(process) ? clean : unread).push(process);
    }
  }
  // A known name outweighs strings, which a launcher may hold too.
  const harnesses = [...byName, ...byStrings];

  const relatives = relativesOf(list, selfPid);
  const byPid = new Map(list.map((process) => [process.pid, process]));
  const running = harnesses.map(({ process }) => process);
  const starters = new Set([
    ...relatives.ancestors,
    ...running.flatMap((process) => [process, ...ancestorsOf(process, byPid)]),
  ]);
  const operators: RoleHolder[] = [];
  for (const process of list) {
    const recognition =
      operators.length < MAX_OPERATORS &&
      asOperator(process, { facts, stack, relatives, starters, harnesses: running, known });
    if (recognition) operators.push(toHolder(process, recognition));
  }
  return {
    operators,
    harnesses,
    clean,
    unread,
    bystanders: others.filter((process) => known.get(process)?.role === "bystander"),
    ancestors: relatives.ancestors,
    pid1: pid1Access(facts, isOpaque(stack)),
  };
}

/** The operators, then the harnesses. A process that is both comes twice. */
export function roleHolders<Holder>({ operators, harnesses }: { operators: Holder[]; harnesses: Holder[] }): Holder[] {
  return [...operators, ...harnesses];
}

/** Their processes, each once. */
export function roleProcesses(roles: Roles): Process[] {
  return unique(roleHolders(roles).map(({ process }) => process));
}
