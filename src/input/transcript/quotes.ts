import type { SourceId } from "../../catalogue/probes.ts";
import { CUT_MARK, isTokenLike } from "../../redact/values.ts";
import { QUOTED_COMMAND, QUOTED_LINE } from "../../sources/quotes.ts";
import { compact, splitWords, unique } from "../../util/text.ts";
import type { Step } from "./commands.ts";
import { outputKindOf } from "./known-commands.ts";

// Pasted text may hold anything, so a quote keeps only the words that the capture stored anyway, and the fixed words
// of the tools themselves. Every other word becomes a cut.

const MAX_LINES = 40;
const MAX_LINE_LENGTH = 600;
const MAX_STEPS = 6;

const TOOL_WORDS = new Set(
  splitWords(`a addr address all analyze args avail available aux auxf auxww axo bios blame blocks branch by cannot
    access chassis cmd comm command cpu cpus critical-chain denied device directory dmi echo failed fetch file filesystem
    firmware free fstype gid gnu/linux grep groups hardware head hostname hypervisor in inet inet6 issuer kernel label linux
    listen local log maj min manufacturer mem model mount mounted mountpoint mountpoints name no not on operating operation
    or origin peer permission permitted pid ppid pretty_name process product push read buffer remote rm ro root rss rw s_client show size sort
    start stat state static stime subject such system tail time total tty type uid up use used user uuid vendor version
    virtualization vsz brd default dev global link r route scope via x86_64 aarch64 %cpu %mem use% 1k-blocks disk part rom loop crypt lvm`),
);
/** A size, a percentage, a short number or punctuation. */
const HARMLESS = /^(?:\d{1,4}(?:\.\d{1,2})?[KMGTP%]i?B?|\d{1,2}|[^\p{L}\p{N}]*)$/u;
/** Every number that these print is a size. */
const SIZE_TOOLS = ["df", "free", "lsblk"];
const FLAG = /^(?:-[A-Za-z]{1,6}|--[a-z][a-z-]{1,19})$/;
const SYSTEM_PATH = /^\/(?:(?:proc|sys)\/[\w/.:*-]*|etc\/(?:hosts|hostname|os-release|resolv\.conf))$/;
/** What separates the pieces of a word, as in `NAME=value`, `(rw,relatime)` or `254:0`. */
const SEPARATORS = /([=,:()[\]"'└├│─]+|\/(?=\d{1,3}$)|\/$)/;

function piecesOf(word: string): string[] {
  return word.split(SEPARATORS);
}

function isSystemPath(piece: string): boolean {
  return SYSTEM_PATH.test(piece) && !piece.split("/").some(isTokenLike);
}

/** Keeps each word up to its first piece that is not known to be safe. */
function withCuts(text: string, isSafe: (piece: string) => boolean): string {
  return text
    .slice(0, MAX_LINE_LENGTH)
    .replace(/\S+/g, (word) => {
      const pieces = piecesOf(word);
      const end = pieces.findIndex((piece) => !isSafe(piece));
      return end < 0 ? word : pieces.slice(0, end).join("") + CUT_MARK;
    })
    .concat(text.length > MAX_LINE_LENGTH ? ` ${CUT_MARK}` : "")
    .replace(/\.\.\.(?: +\.\.\.)+/g, CUT_MARK);
}

function commandOf(step: Step, isSafe: (piece: string) => boolean): string {
  if (outputKindOf(step).kind !== "known") return CUT_MARK;
  const isSafeArgument = (piece: string): boolean => FLAG.test(piece) || isSafe(piece);
  // The quotes of an argument are not known, so one that needed them is cut.
  const words = step.args.map((arg) => (/[\s|;&<>]/.test(arg) ? CUT_MARK : arg));
  const rest = compact([...words, step.pipe && `| ${step.pipe}`]).join(" ");
  return `${step.program} ${withCuts(rest, isSafeArgument)}`.trim();
}

/**
 * The records of the `quotes` source for some commands. `printed` is their output, with a cut for each line that was not
 * understood, and `stored` is what the capture kept of it.
 */
export function quoteRecords(
  steps: readonly Step[],
  printed: readonly string[],
  stored: readonly [SourceId, string][],
): string[] {
  if (!stored.length || steps.length > MAX_STEPS || !steps.some((step) => outputKindOf(step).kind === "known"))
    return [];
  const shown = printed.filter((line, i) => line !== CUT_MARK || printed[i - 1] !== CUT_MARK);
  const known = new Set(stored.flatMap(([, text]) => splitWords(text).flatMap(piecesOf)));
  const printsOnlySizes = steps.every(({ program }) => SIZE_TOOLS.includes(program));
  const isSafe = (piece: string): boolean =>
    (printsOnlySizes && /^\d+$/.test(piece)) ||
    known.has(piece) ||
    TOOL_WORDS.has(piece.toLowerCase()) ||
    HARMLESS.test(piece) ||
    isSystemPath(piece);
  const lines = shown.slice(0, MAX_LINES).map((line) => withCuts(line, isSafe));
  if (shown.length > MAX_LINES) lines.push(CUT_MARK);
  if (lines.every((line) => line === CUT_MARK)) return [];
  const command = steps.map((step) => commandOf(step, isSafe)).join("; ");
  return [
    QUOTED_COMMAND.format({ command, shows: unique(stored.map(([id]) => id)).join(",") }),
    ...lines.map((prints) => QUOTED_LINE.format({ prints })),
  ];
}
