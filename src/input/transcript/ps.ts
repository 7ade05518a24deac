import { programName } from "../../process/program-class.ts";
import { CUT_MARK } from "../../redact/values.ts";
import { redactCommand, redactProcessName } from "../../redact/words.ts";
import { PROCESS, PROCESS_SUMMARY } from "../../sources/processes.ts";
import { splitWords } from "../../util/text.ts";
import type { CaptureBuilder } from "./capture-builder.ts";
import type { Step } from "./commands.ts";
import { firstOnly, type LineReader, shaped } from "./parse-context.ts";

/** What a row of `ps` shows of a process. */
export interface PsRow {
  pid?: string;
  ppid?: string;
  user?: string;
  tty?: string;
  argv: string[];
}

const COMMAND_COLUMNS = ["CMD", "COMMAND", "ARGS", "COMM"];
const AUX = splitWords("USER PID %CPU %MEM VSZ RSS TTY STAT START TIME COMMAND");
const FULL = splitWords("UID PID PPID C STIME TTY TIME CMD");
/** `root 1 0.0 0.1 2616 1664 ? Ss 12:00 0:01 /sbin/init` */
const AUX_ROW = /^\S+ +\d+ +\d+\.\d +\d+\.\d +\d+ +\d+ +\S+ +\S+ +\S+ +\d+:\d\d /;
const TOP_SUMMARY =
  /^(?:top - \d|Tasks: +\d+ total|%Cpu\(s\):|[KMG]iB Swap ?:|Mem: \d+K used|CPU: +\d+% usr|Load average: )/;
/** `root 1 0 0 12:00 ? 00:00:01 /sbin/init` */
const FULL_ROW = /^\S+ +\d+ +\d+ +\d+ +\S+ +\S+ +[\d-]+:\d\d:\d\d /;

const START_TIME =
  /(?<= )(?:[A-Z][a-z]{2} )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d\d?(?: [\d:]{8} \d{4})?(?= )/;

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

function rows(columns: readonly string[], onlyPid?: string): LineReader {
  const last = columns.findIndex((column) => COMMAND_COLUMNS.includes(column));
  const read: LineReader = (text, context) => {
    // A start time can be several words in one column.
    const words = splitWords(text.replace(START_TIME, "date"));
    const at = (...names: string[]): string | undefined =>
      words[columns.slice(0, last).findIndex((column) => names.includes(column))];
    const [pid = onlyPid, ppid] = [at("PID"), at("PPID")];
    // With `comm,args` the full command comes after the short one.
    const start = COMMAND_COLUMNS.includes(columns[last + 1] ?? "") ? last + 1 : last;
    const argv = words.slice(start).filter((word) => !/^(?:\\_|\||[├└│─]+|\{\S+\})$/.test(word));
    const isNumbered = [pid, ppid].every((id) => id === undefined || /^\d{1,7}$/.test(id));
    const hasPid = columns.slice(0, last).includes("PID");
    const isCommand = hasPid
      ? at("PID") !== undefined
      : /^[a-z/.[-]/.test(text) && (words.length < 3 || words.some((word) => /^[-/]/.test(word)));
    // Without a PID column, any word of another command's would be a row.
    if (!hasPid && !context.mayContinueLine && !onlyPid) return false;
    if (context.cutsLines && argv.length > 1) argv.splice(-1, 1, CUT_MARK);
    if (last < 0 || !argv.length || !isNumbered || !isCommand) return false;
    const row = { pid, ppid, user: at("USER", "UID"), tty: at("TTY", "TT"), argv };
    recordProcess(row, context.builder);
    if (onlyPid) return true;
    // Arguments that were wrapped onto a line of their own
    context.next = (more) => {
      if (!context.mayContinueLine || !more.startsWith("--") || argv.length > 200) return read(more, context);
      argv.push(...splitWords(more));
      return recordProcess(row, context.builder);
    };
    return true;
  };
  return read;
}

function onlyPidOf(step: Step | undefined): string | undefined {
  const line = step?.args.join(" ") ?? "";
  return /(?:^| )(?:-\w*p ?|--pid[ =])(\d+)(?: |$)/.exec(line)?.[1] ?? /^(\d+)$/.exec(line)?.[1];
}

/** The rows of a `ps -o` whose header was left out or filtered away. */
export function headerlessPsRows(step: Step): LineReader[] {
  const lists = step.args.flatMap((arg, i) =>
    /^-?\w*o$/.test(step.args[i - 1] ?? "") ? arg : (/^-\w*?o(\w+[,=].*)/.exec(arg)?.[1] ?? []),
  );
  const columns = lists.flatMap((list) => list.split(",")).map((column) => column.replace(/[=:].*/, "").toUpperCase());
  const onlyPid = onlyPidOf(step);
  const read = rows(columns, onlyPid);
  if (!columns.length) return [];
  return [columns.includes("PID") ? shaped(read) : onlyPid ? firstOnly(read) : read];
}

/** A table of `ps`, by its header or by the form of a row of `ps aux` or `ps -ef`. */
export const psTable: LineReader = (text, context) => {
  const columns = /^[A-Z%][A-Z%+ \t]*$/.test(text) ? splitWords(text) : [];
  if (columns.some((column) => COMMAND_COLUMNS.includes(column)) && (columns.includes("PID") || context.step("ps"))) {
    context.next = rows(columns, onlyPidOf(context.step("ps")));
    return true;
  }
  if (TOP_SUMMARY.test(text)) return true;
  return (AUX_ROW.test(text) && rows(AUX)(text, context)) || (FULL_ROW.test(text) && rows(FULL)(text, context));
};
