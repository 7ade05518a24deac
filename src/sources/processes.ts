import { commaList, type FieldsOf, RecordType, type Sources } from "../model/records.ts";
import { entryIndex } from "../process/argv.ts";
import { endpointsAmong } from "../process/endpoints.ts";
import { commandSpellings } from "../process/match.ts";
import { classifyProgram, type ProgramClass, programName } from "../process/program-class.ts";
import { CUT_MARK } from "../redact/values.ts";
import { splitWords, toNumber } from "../util/text.ts";
import { launcherFacts, type StartedBy } from "./launchers.ts";
import { PROGRAM, programFacts, SEARCH_BUDGET, type Search, type SearchedProgram, searchFacts } from "./programs.ts";
import type { SourceModules } from "./shared/module.ts";
import { containsAny, inColumns, isShellSafe, type Show } from "./shared/shown.ts";

export interface Process {
  pid?: number;
  ppid?: number;
  /** The kernel's short name. */
  name: string;
  /** The name to show. For an interpreter it is the name of the script. */
  label: string;
  kind: ProgramClass;
  args?: string;
  exe?: string;
  cwd?: string;
  uid?: number;
  gid?: number;
  isSetId: boolean;
  hasTerminal?: boolean;
  startSeconds?: number;
  /** Whether its exe, root and ns links could be read. */
  links?: "ok" | "denied";
  /** For PID 1 only: the owner of its /proc status file, as `uid:gid`. */
  statusOwner?: string;
  /** For PID 1 only: its permitted capabilities, in hex. */
  capabilityMask?: string;
  /** The inode numbers of its sockets. Missing if its file descriptors could not be read. */
  sockets?: string[];
  program?: SearchedProgram;
  startedBy?: StartedBy;
}

export interface Processes {
  list: Process[];
  selfPid?: number;
  total?: number;
  kernelThreads?: number;
  /** The list includes PID 1, the scan's ancestors, their children, and every process that a signature names. */
  hasAllNear: boolean;
  /** The list includes every visible process that is not a standard part of a distribution. */
  hasAllCustom: boolean;
  search?: Search;
}

export const PROCESS_SUMMARY = new RecordType("processes", {
  self: "plain",
  total: "plain",
  kernel: "plain",
  near: "plain",
  custom: "plain",
});
export const PROCESS = new RecordType("processes", {
  pid: "plain",
  ppid: "plain",
  name: "program",
  tty: "plain",
  start: "plain",
  cwd: "path",
  uid: "plain",
  gid: "plain",
  setid: "plain",
  owner: "plain",
  caps: "plain",
  links: "plain",
  exe: "path",
  sockets: "plain",
  args: "arguments",
});

const TICKS_PER_SECOND = 100;
const MAX_SHOWN_PROCESSES = 7;
const MAX_SHOWN_ARGUMENTS = 48;

/** /sbin/init is often a symbolic link, so its target says what is running. */
function isInitLink(command: string): boolean {
  return command.endsWith("sbin/init");
}

function kindOf(command: string, exe: string | undefined, script = "", program?: SearchedProgram): ProgramClass {
  if (program?.via === "runner") return "runner";
  if (program?.status === "self" && classifyProgram(command) !== "shell") return "runner";
  const kind = classifyProgram(exe && isInitLink(command) ? exe : command);
  if (kind === "shell" && isInitLink(command)) return "init";
  return kind === "interpreter" && classifyProgram(script) === "init" ? "init" : kind;
}

function toProcess(
  fields: FieldsOf<typeof PROCESS>,
  programs: ReadonlyMap<string | undefined, SearchedProgram>,
): Process {
  const { name = "?", args, exe, links, sockets, start, tty } = fields;
  const argv = splitWords(args ?? "");
  const executable = exe ?? name;
  // A first word that was masked starts with `<`.
  const command = argv[0] && !argv[0].startsWith("<") ? argv[0] : executable;
  const script = argv[entryIndex(argv)];
  const program = programs.get(fields.pid) ?? programs.get(script ?? exe ?? command);
  return {
    pid: toNumber(fields.pid),
    ppid: toNumber(fields.ppid),
    name,
    label: programName(script ?? (isInitLink(command) ? executable : command)),
    kind: kindOf(command, exe, script, program),
    args,
    exe,
    cwd: fields.cwd,
    uid: toNumber(fields.uid),
    gid: toNumber(fields.gid),
    isSetId: fields.setid === "yes",
    hasTerminal: tty === undefined ? undefined : tty !== "0",
    startSeconds: toNumber(start) ? Number(start) / TICKS_PER_SECOND : undefined,
    links: links === "ok" || links === "denied" ? links : undefined,
    statusOwner: fields.owner,
    capabilityMask: fields.caps,
    sockets: sockets === undefined ? undefined : commaList(sockets),
    program,
  };
}

export function processFacts(sources: Sources): Processes {
  const [summary = {}] = sources.records(PROCESS_SUMMARY);
  const programs = programFacts(sources);
  const launchers = launcherFacts(sources);
  const { partial, status } = sources.get("processes");
  const hasAllNear = summary.near === "all" && !partial;
  return {
    list: sources
      .records(PROCESS)
      .map((fields) => Object.assign(toProcess(fields, programs), { startedBy: launchers.get(fields.pid) }))
      .sort((a, b) => (a.pid ?? Number.MAX_VALUE) - (b.pid ?? Number.MAX_VALUE)),
    selfPid: toNumber(summary.self),
    total: toNumber(summary.total),
    kernelThreads: toNumber(summary.kernel),
    hasAllNear,
    hasAllCustom: hasAllNear && (summary.custom ? summary.custom === "all" : status === "ok"),
    search: searchFacts(sources),
  };
}

/** Cuts a long command line between two words. */
function shortened(args: string): string {
  const end = args.length > MAX_SHOWN_ARGUMENTS ? args.indexOf(" ", MAX_SHOWN_ARGUMENTS) : -1;
  return end < 0 ? args : `${args.slice(0, end)} ${CUT_MARK}`;
}

/** `quoted` holds PIDs or the starts of command lines. */
const showProcesses: Show = ({ sources, quoted }) => {
  const { list, selfPid } = processFacts(sources);
  const isQuoted = (process: Process): boolean =>
    quoted.some(
      (text) => text === String(process.pid) || commandSpellings(process).some((command) => command.startsWith(text)),
    );
  const shown = list
    .filter((process) => process.pid && process.pid !== selfPid && process.args && isQuoted(process))
    .slice(0, MAX_SHOWN_PROCESSES);
  const rows = shown.map(({ pid, ppid = CUT_MARK, uid = CUT_MARK, args = "" }) =>
    [pid, ppid, uid, shortened(args)].map(String),
  );
  const command = `ps -o pid,ppid,uid,args -p ${shown.map(({ pid }) => pid).join(",")}`;
  return [rows.length && { command, lines: inColumns([["PID", "PPID", "UID", "COMMAND"], ...rows]) }];
};

const showPrograms: Show = ({ sources, quoted }) =>
  processFacts(sources)
    .list.flatMap(({ pid, program }) => {
      const [endpoint] = endpointsAmong(program?.found ?? []).filter(containsAny(quoted));
      const path = program?.foundIn ?? (program?.via === "exe" && pid ? `/proc/${pid}/exe` : program?.path);
      return endpoint && isShellSafe(path)
        ? { command: `grep -aoF '${endpoint}' ${path} | head -1`, lines: [endpoint] }
        : [];
    })
    .slice(0, 1);

export function isCustom({ kind }: Process): boolean {
  return kind === "custom" || kind === "interpreter";
}

export function describeProcess({ label, pid }: Pick<Process, "label" | "pid">): string {
  return pid === undefined ? label : `${label} (PID ${pid})`;
}

/** Whether PID 1 is the launcher of a jail, such as bubblewrap. */
export function isJailed({ list }: Processes): boolean {
  return list.some(({ pid, kind }) => pid === 1 && kind === "jail");
}

export default {
  programs: { records: [SEARCH_BUDGET, PROGRAM], show: showPrograms },
  processes: { records: [PROCESS_SUMMARY, PROCESS], show: showProcesses },
} satisfies SourceModules;
