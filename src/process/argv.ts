import { probes } from "../catalogue/probes.ts";
import { globAny } from "../util/glob.ts";
import { baseName, splitWords } from "../util/text.ts";

const SCRIPT_FILE = /^[\w.@+/-]+\.(?:[cm]?[jt]s|py|rb|pl|sh|php)$/;
const ANY_PATH = /^[\w.@+-]*\/[\w.@+/-]+$/;
const MODULE = /^[A-Za-z_][\w.]*$/;
const TAKES_VALUE = /^(?:-[rWX]|--require|--import|--loader)$/;
const PYTHON_MODULE_FLAG = /^-[A-Za-z]*m$/;

/** What an interpreter or shell was told to run, and its position among the arguments. */
interface Entry {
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

/** The flags that make a program run code from its arguments or input. Only shells and interpreters have any. */
function inlineCodeFlag(program: string): RegExp | undefined {
  if (probes.processes.shells.includes(program)) return /^-[A-Za-z]*[cs]$/;
  if (!globAny(probes.processes.interpreters, program)) return undefined;
  return isPython(program) ? /^-[A-Za-z]*c$/ : /^(?:-[A-Za-z]*[eEp]|--eval|--print)$/;
}

function isScriptAt(argv: readonly string[], index: number): boolean {
  const word = argv[index] ?? "";
  // After a long flag, a word with a slash may be the flag's value, such as a secret in base64.
  const mayBeFlagValue = index > 1 && /^--[^=]+$/.test(argv[index - 1] ?? "");
  return isScriptFile(word) || (!mayBeFlagValue && ANY_PATH.test(word));
}

function moduleAt(argv: readonly string[], index: number): Entry | undefined {
  return MODULE.test(argv[index] ?? "") ? { kind: "module", index } : undefined;
}

/** Finds the code in a command such as `node app.js`, `python -m http.server` or `sh -c CODE`. */
export function entryOf(argv: readonly string[]): Entry | undefined {
  const program = baseName(argv[0] ?? "");
  const inlineFlag = inlineCodeFlag(program);
  if (!inlineFlag) return undefined;
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] as string;
    if (inlineFlag.test(word)) return { kind: "inline", index: index + 1 };
    if (isPython(program) && PYTHON_MODULE_FLAG.test(word)) return moduleAt(argv, index + 1);
    if (TAKES_VALUE.test(word)) index++;
    else if (isScriptAt(argv, index)) return { kind: "script", index };
    else if (!word.startsWith("-") && word !== "run") return undefined;
  }
  return undefined;
}

/** The position of the script or module that an interpreter or shell was given, or -1. */
export function entryIndex(argv: readonly string[]): number {
  const entry = entryOf(argv);
  return entry && entry.kind !== "inline" ? entry.index : -1;
}
