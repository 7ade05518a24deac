import { classifyProgram, programName } from "../../../process/program-class.ts";
import { redactCommand, redactProcessName } from "../../../redact/words.ts";
import { PROCESS, SUMMARY } from "../../../sources/processes.ts";
import { baseName, splitWords } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import { once, type PastedBySource } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";
import { drawnTree } from "../process-tree.ts";
import { headerlessPsRows, type PsRow, psTable } from "../ps.ts";

export function recordProcess({ pid, ppid, user, tty, argv }: PsRow, builder: CaptureBuilder): true {
  const [program = ""] = argv;
  if (/^\[.*\]$/.test(argv.join(" ")) || program === "kthreadd") {
    if (/kthreadd|kworker|ksoftirqd/.test(program))
      builder.merge(SUMMARY, "", { kernel: Number(builder.field(SUMMARY, "", "kernel") ?? 0) + 1 });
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

export const PROCESSES_FORMS: PastedBySource = {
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
};
