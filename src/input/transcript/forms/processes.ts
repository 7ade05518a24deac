import { encodeAddress } from "../../../formats/proc-net.ts";
import { parseVsockLine } from "../../../formats/ss.ts";
import { commaList } from "../../../model/records.ts";
import { SEARCH_STRINGS } from "../../../process/endpoints.ts";
import { classifyProgram, programName } from "../../../process/program-class.ts";
import { redactPath } from "../../../redact/values.ts";
import { redactCommand, redactProcessName } from "../../../redact/words.ts";
import { PROCESS, PROCESS_SUMMARY } from "../../../sources/processes.ts";
import { PROGRAM } from "../../../sources/programs.ts";
import { SOCKET, VSOCK } from "../../../sources/sockets.ts";
import { baseName, splitWords, unique } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import { pathsIn, type Step } from "../commands.ts";
import { once, type PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";
import { drawnTree } from "../process-tree.ts";
import { headerlessPsRows, type PsRow, psTable } from "../ps.ts";
import { type ListenerRow, listenerTable } from "../sockets.ts";

export function recordProcess({ pid, ppid, user, tty, argv }: PsRow, builder: CaptureBuilder): true {
  const [program = ""] = argv;
  if (/^\[.*\]$/.test(argv.join(" ")) || program === "kthreadd") {
    if (/kthreadd|kworker|ksoftirqd/.test(program))
      builder.merge(PROCESS_SUMMARY, "", { kernel: Number(builder.field(PROCESS_SUMMARY, "", "kernel") ?? 0) + 1 });
    return true;
  }
  const args = redactCommand(argv, builder.plan);
  const key = pid ?? args;
  const isBetter = args.length >= String(builder.field(PROCESS, key, "args") ?? "").length;
  return builder.merge(PROCESS, key, {
    pid,
    ppid,
    name: redactProcessName(programName(splitWords(args)[0] ?? "")),
    uid: user === "root" ? 0 : /^\d+$/.test(user ?? "") ? user : undefined,
    tty: tty && Number(tty !== "?"),
    args: isBetter ? args : undefined,
  });
}

/** `ssh.service loaded active running` from `systemctl`, or `Main PID: 412 (sshd)` from `systemctl status`. */
const systemctl: LineReader = (text, context) => {
  const unit = /^(?:● )?([\w@.-]+)\.service +loaded +active +running\b/.exec(text)?.[1];
  const [, pid, command] =
    /^Main PID: (\d+) \((\S+)\)/.exec(text) ??
    (context.step("systemctl") && /^[│ ]*[├└]─ *(\d+) (.+)/.exec(text)) ??
    [];
  if (unit || command) recordProcess({ pid, argv: splitWords(unit ?? command ?? "") }, context.builder);
  return Boolean(unit || command) || /^(?:● )?\S+\.[a-z]+ +loaded +\w+ +\w+|^UNIT +LOAD /.test(text);
};

function pid1Reply(): LineReader {
  return once(/^[\w/.-]+(?: [-/].*| [a-z-]+(?: [-/].*)?)?$/, (text, builder) =>
    recordProcess({ pid: "1", argv: splitWords(text) }, builder),
  );
}

/** A terminal drops NULs, as in `/sbin/init--debug`. Only a known name can be split from its arguments. */
function gluedCommandLine(): LineReader {
  const spaced = pid1Reply();
  return (text, context) => {
    if (text.includes(" ") || context.steps.some(({ pipe, program }) => pipe || program !== "cat"))
      return spaced(text, context);
    const [, program = ""] = /^((?:\/[\w.-]+?)+?|[\w.-]+?)(?:--|$)/.exec(text.slice(0, 300)) ?? [];
    const isKnown =
      classifyProgram(program) !== "custom" ||
      context.builder.plan.programNames.includes(baseName(program).slice(0, 15));
    return isKnown && spaced(program, context);
  };
}

/** `/proc/412/exe:/v1/messages` from `grep -o`. No match is not recorded, as the file may be unreadable. */
function grepReply(step: Step): LineReader[] {
  const asked = SEARCH_STRINGS.filter((needle) => step.args.includes(needle));
  const [onlyPath, otherPath] = pathsIn(step).filter((path) => !asked.includes(path));
  if (!asked.length) return [];
  const read: LineReader = (text, { builder }) => {
    const needle = asked.find((candidate) => text === candidate || text.endsWith(`:${candidate}`));
    const path = needle === text ? (otherPath ? undefined : onlyPath) : text.slice(0, -`:${needle}`.length);
    if (!needle || !path || !/^\/[\w./@+-]+$/.test(path)) return false;
    const pid = /^\/proc\/(\d+)\/exe$/.exec(path)?.[1];
    const found = unique([...commaList(builder.field(PROGRAM, path, "found")?.toString()), needle]).join(",");
    return builder.merge(PROGRAM, path, {
      pid,
      via: pid ? "exe" : "name",
      path: redactPath(path),
      status: "ok",
      found,
    });
  };
  return [read];
}

function recordListener({ protocol, address, port, pid, name }: ListenerRow, builder: CaptureBuilder): true {
  const local = `${encodeAddress(address)}:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  if (pid && name) recordProcess({ pid, argv: [name] }, builder);
  return builder.merge(SOCKET, `${protocol} ${local}`, { proto: protocol, state: "listen", local, pid });
}

const vsockLine: LineReader = (text, context) => {
  const socket =
    text.startsWith("v_str ") || context.step("ss")?.args.includes("--vsock") ? parseVsockLine(text) : undefined;
  return socket !== undefined && context.builder.add("vsock", VSOCK.format(socket));
};

export const PASTED_PROCESSES: PastedBySource = {
  processes: {
    lines: [psTable(recordProcess), systemctl],
    looseLines: [drawnTree(recordProcess)],
    file: (path) =>
      path === "/proc/1/comm" ? pid1Reply() : path === "/proc/1/cmdline" ? gluedCommandLine() : undefined,
    commands: {
      ps: (step) => headerlessPsRows(recordProcess, step),
      readlink: ({ args }) => (args.includes("/proc/1/exe") ? [pid1Reply()] : []),
    },
  },
  programs: {
    commands: { grep: grepReply },
    isAskedBy: (step) => step.program === "grep" && grepReply(step).length > 0,
  },
  sockets: { lines: [vsockLine, listenerTable(recordListener)] },
};
