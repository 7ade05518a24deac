import { probes } from "../catalogue/generated/probes.ts";
import { globAny } from "../util/glob.ts";
import { baseName, splitWords } from "../util/text.ts";

const SCRIPT_FILE = /^[\w.@+/-]+\.(?:[cm]?[jt]s|py|rb|pl|sh|php)$/;
const ANY_PATH = /^[\w.@+-]*\/[\w.@+/-]+$/;
const MODULE = /^[A-Za-z_][\w.]*$/;
const TAKES_VALUE = /^(?:-[rWX]|--require|--import|--loader)$/;

/** What an interpreter or shell was told to run, and its position among the arguments. */
export interface Entry {
  kind: "script" | "module" | "inline";
  index: number;
}

/** A process may overwrite its arguments with one string, as `npm exec` and `sshd: user` do. */
export function splitTitle(argv: readonly string[]): string[] {
  return [...splitWords(argv[0] ?? ""), ...argv.slice(1)];
}

export function isPython(program: string): boolean {
  return /^(?:python|pypy)/.test(baseName(program));
}

export function isScriptFile(word: string): boolean {
  return SCRIPT_FILE.test(word);
}

export function entryOf(argv: readonly string[]): Entry | undefined {
  const program = baseName(argv[0] ?? "");
  const isShell = probes.processes.shells.includes(program);
  if (!isShell && !globAny(probes.processes.interpreters, program)) return undefined;
  const inline = isShell
    ? /^-[A-Za-z]*[cs]$/
    : isPython(program)
      ? /^-[A-Za-z]*c$/
      : /^(?:-[A-Za-z]*[eEp]|--eval|--print)$/;
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? "";
    if (inline.test(word)) return { kind: "inline", index: index + 1 };
    if (isPython(program) && /^-[A-Za-z]*m$/.test(word))
      return MODULE.test(argv[index + 1] ?? "") ? { kind: "module", index: index + 1 } : undefined;
    // After a long flag, a word with a slash may be its value, and base64 has slashes.
    const mayBeValue = /^--[^=]+$/.test(argv[index - 1] ?? "") && index > 1;
    if (TAKES_VALUE.test(word)) index++;
    else if (SCRIPT_FILE.test(word) || (!mayBeValue && ANY_PATH.test(word))) return { kind: "script", index };
    else if (!word.startsWith("-") && word !== "run") return undefined;
  }
  return undefined;
}

/** The position of the script or module that an interpreter or shell was given, or -1. */
export function entryIndex(argv: readonly string[]): number {
  const entry = entryOf(argv);
  return entry && entry.kind !== "inline" ? entry.index : -1;
}
