import { classifyProgram, programName } from "../../../process/program-class.ts";
import { redactCommand, redactProcessName } from "../../../redact/words.ts";
import { PROCESS, SUMMARY } from "../../../sources/processes.ts";
import { baseName, splitWords } from "../../../util/text.ts";
import type { Draft } from "../draft.ts";
import type { LineReader } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";
import { once } from "../line-readers.ts";
import { drawnTree } from "../process-tree.ts";
import type { PsRow } from "../ps.ts";
import { headerlessPsRows, psTable } from "../ps.ts";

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
