import { CUT } from "../capture/outcome.ts";
import { commaList, type FieldsOf, RecordType } from "../capture/records.ts";
import type { Sources } from "../capture/sources.ts";
import type { Files } from "../collect/files.ts";
import type { ChosenProcess } from "../collect/process-table.ts";
import { readProcessTable } from "../collect/process-table.ts";
import type { ReadContext } from "../collect/read-context.ts";
import { awkCall } from "../collect/shell/awk-text.ts";
import type { Process, Processes, SearchedProgram } from "../facts/types.ts";
import { effectiveId, findValue } from "../formats/proc-status.ts";
import { probes } from "../generated/probes.ts";
import type { Draft } from "../input/transcript/draft.ts";
import type { LineReader } from "../input/transcript/exchange.ts";
import { drawnTree } from "../input/transcript/process-tree.ts";
import { headerlessPsRows, type PsRow, psTable } from "../input/transcript/ps.ts";
import { entryIndex } from "../process/argv.ts";
import { spellings } from "../process/match.ts";
import { classifyProgram, programName } from "../process/program-class.ts";
import type { ArgumentCheck } from "../redact/public-values.ts";
import { CUT_MARK, redactPath } from "../redact/values.ts";
import { redactCommand, redactProcessName } from "../redact/words.ts";
import { baseName, splitWords, toNumber, unique } from "../util/text.ts";
import { launcherFacts } from "./launchers.ts";
import { programFacts } from "./programs.ts";
import type { Reader, SourceModules } from "./shared/module.ts";
import { once } from "./shared/pasted.ts";
import type { Show } from "./shared/shown.ts";
import { listeningPorts } from "./sockets.ts";

const SUMMARY = new RecordType("processes", ["self", "total", "kernel", "near", "custom"]);
const PROCESS = new RecordType("processes", [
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

const MOST_DESCRIPTORS = 256;
const LINKS = ["exe", "root", "ns/pid"];

function socketInodes(pid: number, files: Files): string | undefined {
  const descriptors = files.list(`/proc/${pid}/fd`).value?.map(Number);
  const links = descriptors
    ?.sort((a, b) => a - b)
    .slice(0, MOST_DESCRIPTORS)
    .map((descriptor) => files.link(`/proc/${pid}/fd/${descriptor}`));
  if (!links || links.some(({ status }) => status === "denied")) return undefined;
  const inodes = links.flatMap(({ value }) => /^socket:\[(\d+)\]$/.exec(value ?? "")?.[1] ?? []);
  return unique(inodes).slice(0, probes.collection.limits.socketsPerProcess).join(",");
}

function describe(
  { pid, ppid, name, tty, start, argv, isArgvCut }: ChosenProcess,
  isSelf: boolean,
  context: ReadContext,
  check: ArgumentCheck,
): string {
  const {
    isLive,
    settings: { plan },
  } = context;
  const files = context.files.ignoring("any", "the record says which of a process's links are closed");
  const base = { pid, ppid, name: redactProcessName(name), tty, start };
  if (isSelf) {
    const cwd = files.link("/proc/self/cwd").value;
    return PROCESS.format({ ...base, cwd: cwd && redactPath(cwd) });
  }
  const statusText = context.files.read(`/proc/${pid}/status`).value ?? "";
  const status = (key: string): string | undefined => findValue(statusText, key);
  const owner = pid === 1 && isLive ? files.stat("/proc/1/status").value : undefined;
  const links = LINKS.map((link) => files.link(`/proc/${pid}/${link}`));
  const exe = links[0]?.value;
  return PROCESS.format({
    ...base,
    uid: effectiveId(status("Uid")),
    gid: effectiveId(status("Gid")),
    // A set-uid program is closed to its own user for that reason alone.
    setid: new Set(splitWords(status("Uid") ?? "")).size > 1 ? "yes" : undefined,
    owner: owner && `${owner.uid}:${owner.gid}`,
    caps: pid === 1 ? status("CapPrm") : undefined,
    links: links.some((link) => link.status === "denied") ? "denied" : exe && "ok",
    exe: exe && redactPath(exe.replace(/ \(deleted\)$/, "")),
    sockets: socketInodes(pid, files),
    args: redactCommand(argv, plan, isArgvCut, check) || undefined,
  });
}

function argumentCheck(context: ReadContext): ArgumentCheck {
  const files = context.files.ignoring("any", "an argument that cannot be confirmed stays masked");
  let ports: (number | undefined)[] | undefined;
  return {
    exists: (path) => files.stat(path).value !== undefined,
    listensOn(port) {
      ports ??= listeningPorts(files);
      return ports.includes(Number(port));
    },
  };
}

const reader: Reader = {
  reads: ({ paths }) => [
    ...paths,
    ...["stat", "status", "comm", "cmdline", "cwd", ...LINKS, "fd", "fd/*"].map((file) => `/proc/PID/${file}`),
    "(whether a path in the arguments exists, and a port is listened on)",
  ],
  async read(context) {
    const { selfPid, chosen, total, kernelThreads, hasAllNear, hasAllCustom } = await context.shared(readProcessTable);
    if (!chosen.length) return undefined;
    if (chosen.length < total) context.recordOutcome(CUT);
    const summary = SUMMARY.format({
      self: selfPid,
      total,
      kernel: kernelThreads,
      near: hasAllNear ? "all" : "some",
      custom: hasAllCustom ? "all" : "some",
    });
    const check = argumentCheck(context);
    return [summary, ...chosen.map((process) => describe(process, process.pid === selfPid, context, check))];
  },
  awk: () => awkCall("read_processes"),
};

export function recordProcess({ pid, ppid, user, tty, argv }: PsRow, draft: Draft): true {
  const [program = ""] = argv;
  if (/^\[.*\]$/.test(argv.join(" ")) || program === "kthreadd") {
    if (/kthreadd|kworker|ksoftirqd/.test(program))
      draft.merge(SUMMARY, "", { kernel: Number(draft.field(SUMMARY, "", "kernel") ?? 0) + 1 });
    return true;
  }
  const args = redactCommand(argv, draft.plan);
  const key = pid ?? args;
  const isBetter = args.length >= String(draft.field(PROCESS, key, "args") ?? "").length;
  return draft.merge(PROCESS, key, {
    pid,
    ppid,
    name: redactProcessName(programName(splitWords(args)[0] ?? "")),
    uid: user === "root" ? 0 : /^\d+$/.test(user ?? "") ? user : undefined,
    tty: tty && Number(tty !== "?"),
    args: isBetter ? args : undefined,
  });
}

/** Running services, from `systemctl` and `systemctl status`. */
const systemctl: LineReader = (text, exchange) => {
  const unit = /^(?:● )?([\w@.-]+)\.service +loaded +active +running\b/.exec(text)?.[1];
  const [, pid, command] =
    /^Main PID: (\d+) \((\S+)\)/.exec(text) ??
    (exchange.step("systemctl") && /^[│ ]*[├└]─ *(\d+) (.+)/.exec(text)) ??
    [];
  if (unit || command) recordProcess({ pid, argv: splitWords(unit ?? command ?? "") }, exchange.draft);
  return Boolean(unit || command) || /^(?:● )?\S+\.[a-z]+ +loaded +\w+ +\w+|^UNIT +LOAD /.test(text);
};

function pid1Reply(): LineReader {
  return once(/^[\w/.-]+(?: [-/].*| [a-z-]+(?: [-/].*)?)?$/, (text, draft) =>
    recordProcess({ pid: "1", argv: splitWords(text) }, draft),
  );
}

/** A terminal shows no NULs, so the arguments run into the program's name. Only a name that is known can be cut free. */
function gluedCommandLine(): LineReader {
  const spaced = pid1Reply();
  return (text, exchange) => {
    if (text.includes(" ") || exchange.steps.some(({ pipe, program }) => pipe || program !== "cat"))
      return spaced(text, exchange);
    const [, program = ""] = /^((?:\/[\w.-]+?)+?|[\w.-]+?)(?:--|$)/.exec(text.slice(0, 300)) ?? [];
    const isKnown =
      classifyProgram(program) !== "custom" ||
      exchange.draft.plan.programNames.includes(baseName(program).slice(0, 15));
    return isKnown && spaced(program, exchange);
  };
}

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

const MOST_SHOWN = 4;

/** Not with ps, which many a container lacks. */
const showProcesses: Show = ({ facts: { processes }, quoted, isExact }) =>
  processes.list
    .filter(
      (process) =>
        process.pid &&
        process.args &&
        quoted.some((text) => spellings(process).some((command) => command.startsWith(text))),
    )
    .slice(0, MOST_SHOWN)
    .map(({ pid, args = "" }) => ({
      command: `xargs -0 < /proc/${pid}/cmdline`,
      // ps may have shown only the short name, or cut the line.
      lines: [
        isExact
          ? args
          : `${args.startsWith("/") ? "" : CUT_MARK}${args}${args.endsWith(CUT_MARK) ? "" : ` ${CUT_MARK}`}`,
      ],
    }));

export default {
  processes: {
    show: showProcesses,
    records: [SUMMARY, PROCESS],
    reader,
    pasted: {
      lines: [psTable(recordProcess), systemctl],
      looseLines: [drawnTree(recordProcess)],
      file: (path) =>
        path === "/proc/1/comm" ? pid1Reply() : path === "/proc/1/cmdline" ? gluedCommandLine() : undefined,
      commands: {
        ps: (step) => headerlessPsRows(recordProcess, step),
        readlink: ({ args }) => (args.includes("/proc/1/exe") ? [pid1Reply()] : []),
      },
    },
  },
} satisfies SourceModules;
