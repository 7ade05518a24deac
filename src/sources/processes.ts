import { commaList, type FieldsOf, RecordType } from "../model/records.ts";
import type { Sources } from "../model/sources.ts";
import { entryIndex } from "../process/argv.ts";
import { endpointsAmong } from "../process/endpoints.ts";
import { commandSpellings } from "../process/match.ts";
import { classifyProgram, type ProgramClass, programName } from "../process/program-class.ts";
import { CUT_MARK } from "../redact/values.ts";
import { splitWords, toNumber } from "../util/text.ts";
import { launcherFacts, type StartedBy } from "./launchers.ts";
import { BUDGET, PROGRAM, programFacts, type Search, type SearchedProgram } from "./programs.ts";
import type { SourceModules } from "./shared/module.ts";
import { isTypable, type Show } from "./shared/shown.ts";

export interface Process {
  pid?: number;
  ppid?: number;
  /** The kernel's short name. */
  name: string;
  /** The name that a reader would use: of the script, for an interpreter. */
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
  /** PID 1 only: `uid:gid` of its status file, and its permitted capabilities. */
  statusOwner?: string;
  capabilityMask?: string;
  /** Inode numbers. Undefined if its descriptors are closed to us. */
  sockets?: string[];
  program?: SearchedProgram;
  startedBy?: StartedBy;
}

export interface Processes {
  list: Process[];
  selfPid?: number;
  total?: number;
  kernelThreads?: number;
  /** The list holds PID 1, our ancestors, their children, and whatever a signature names. */
  hasAllNear: boolean;
  /** It holds every visible process that is not stock. */
  hasAllCustom: boolean;
  search?: Search;
}

export const SUMMARY = new RecordType("processes", ["self", "total", "kernel", "near", "custom"]);
export const PROCESS = new RecordType("processes", [
  "pid",
  "ppid",
  "name",
  "tty",
  "start",
  "cwd",
  "uid",
  "gid",
  "setid",
  "owner",
  "caps",
  "links",
  "exe",
  "sockets",
  "args",
]);

function toProcess(
  fields: FieldsOf<typeof PROCESS>,
  programs: ReadonlyMap<string | undefined, SearchedProgram>,
): Process {
  const { name = "?", args, exe, links, sockets, start, tty } = fields;
  const argv = splitWords(args ?? "");
  const first = argv[0] && !argv[0].startsWith("<") ? argv[0] : (exe ?? name);
  const script = argv[entryIndex(argv)];
  const program = programs.get(fields.pid) ?? programs.get(script ?? exe ?? first);
  const isRunner = program?.via === "runner" || (program?.status === "self" && classifyProgram(first) !== "shell");
  // /sbin/init is often a link, and may lead to anything.
  const isInitLink = first.endsWith("sbin/init");
  const kind = classifyProgram(exe && isInitLink ? exe : first);
  const isStockInit = kind === "interpreter" && classifyProgram(script ?? "") === "init";
  return {
    pid: toNumber(fields.pid),
    ppid: toNumber(fields.ppid),
    name,
    label: programName(script ?? (isInitLink ? (exe ?? name) : first)),
    kind: isRunner ? "runner" : (isInitLink && kind === "shell") || isStockInit ? "init" : kind,
    args,
    exe,
    cwd: fields.cwd,
    uid: toNumber(fields.uid),
    gid: toNumber(fields.gid),
    isSetId: fields.setid === "yes",
    hasTerminal: tty === undefined ? undefined : tty !== "0",
    startSeconds: toNumber(start) ? Number(start) / 100 : undefined,
    links: links === "ok" || links === "denied" ? links : undefined,
    statusOwner: fields.owner,
    capabilityMask: fields.caps,
    sockets: sockets === undefined ? undefined : commaList(sockets),
    program,
  };
}

export function processFacts(sources: Sources): Processes {
  const [summary = {}] = sources.records(SUMMARY);
  const { programs, search } = programFacts(sources);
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
    search,
  };
}

const MAX_SHOWN = 4;

/** Not with ps, which many a container lacks. */
const showProcesses: Show = ({ sources, quoted, isExact }) =>
  processFacts(sources)
    .list.filter(
      (process) =>
        process.pid &&
        process.args &&
        quoted.some((text) => commandSpellings(process).some((command) => command.startsWith(text))),
    )
    .slice(0, MAX_SHOWN)
    .map(({ pid, args = "" }) => ({
      command: `xargs -0 < /proc/${pid}/cmdline`,
      // ps may have shown only the short name, or cut the line.
      lines: [
        isExact
          ? args
          : `${args.startsWith("/") ? "" : CUT_MARK}${args}${args.endsWith(CUT_MARK) ? "" : ` ${CUT_MARK}`}`,
      ],
    }));

const showPrograms: Show = ({ sources }) =>
  processFacts(sources)
    .list.flatMap(({ pid, program }) => {
      const [endpoint] = endpointsAmong(program?.found ?? []);
      const path = program?.foundIn ?? (program?.via === "exe" && pid ? `/proc/${pid}/exe` : program?.path);
      return endpoint && isTypable(path)
        ? { command: `grep -aoF -e '${endpoint}' ${path} | head -1`, lines: [endpoint] }
        : [];
    })
    .slice(0, 1);

export function isCustom({ kind }: Process): boolean {
  return kind === "custom" || kind === "interpreter";
}

export function describeProcess({ label, pid }: Pick<Process, "label" | "pid">): string {
  return pid === undefined ? label : `${label} (PID ${pid})`;
}

export default {
  programs: { records: [BUDGET, PROGRAM], show: showPrograms },
  processes: { records: [SUMMARY, PROCESS], show: showProcesses },
} satisfies SourceModules;
