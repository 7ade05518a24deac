import { probes } from "../../../catalogue/probes.ts";
import { splitBootLine } from "../../../formats/cmdline.ts";
import { CUT_MARK } from "../../../redact/values.ts";
import { redactBootLine } from "../../../redact/words.ts";
import { globAny } from "../../../util/glob.ts";
import { splitOnce } from "../../../util/text.ts";
import type { Pasted } from "../line-readers.ts";
import type { LineReader, ParseContext } from "../parse-context.ts";

/** The longest command line that a kernel accepts. */
const MAX_BOOT_LINE_LENGTH = 4096;

function isKnownParameter(word: string): boolean {
  const [name, value] = splitOnce(word, "=");
  return value === undefined
    ? word !== "..." && probes.redaction.bootFlags.includes(word)
    : globAny(probes.redaction.bootValues, name);
}

function isParameterLike(word: string): boolean {
  return /^[\w.-]+=|^--?[a-z]|^--$|^\.\.\.$|^…$|^[a-z0-9]+[._-][a-z]/.test(word) || isKnownParameter(word);
}

/** Tells a kernel command line from a sentence that mentions a parameter. */
function isMostlyParameters(words: readonly string[], minFraction: number): boolean {
  const isParameter = (word: string, i: number): boolean =>
    isParameterLike(word) || Boolean(words[i - 1]?.startsWith("--"));
  return words.length > 0 && words.filter(isParameter).length >= words.length * minFraction;
}

export function recordBootLine(first: string, context: ParseContext): void {
  let line = first;
  const { builder } = context;
  const record = (): void => {
    const redacted = redactBootLine(line.replaceAll("…", "..."), builder.plan);
    const isCut = redacted.length > MAX_BOOT_LINE_LENGTH;
    if (isCut) context.isAbridged = true;
    builder.add("cmdline", isCut ? redacted.slice(0, MAX_BOOT_LINE_LENGTH).replace(/\S*$/, CUT_MARK) : redacted, "");
  };
  record();
  if (/\.\.\.|…/.test(line)) context.isAbridged = true;
  const readMore: LineReader = (text) => {
    const isMore = !text.startsWith("[") && isMostlyParameters(splitBootLine(text), 0.6);
    if (!isMore || !context.mayContinueLine) return false;
    // Redacted once more at the end, and not for each piece.
    if (line.length < MAX_BOOT_LINE_LENGTH) line += ` ${text}`;
    else context.isAbridged = true;
    if (/\.\.\.|…/.test(text)) context.isAbridged = true;
    context.atEnd = record;
    context.next = readMore;
    return true;
  };
  context.next = readMore;
}

/** `console=ttyS0 reboot=k panic=1 root=/dev/vda` */
export const pastedBootLine: LineReader = (text, context) => {
  if (!text.includes("=")) return false;
  const words = splitBootLine(text);
  const known = words.filter(isKnownParameter).length;
  const wasAsked = context.steps.some(({ args }) => args.includes("/proc/cmdline"));
  const opensLikeOne = isParameterLike(words[0] ?? "") && !text.startsWith("-");
  const isBootLine = wasAsked
    ? isMostlyParameters(words, 0.5) && (known > 0 || context.steps.length === 1)
    : known >= 2 && opensLikeOne && isMostlyParameters(words, 0.8);
  // An unknown command may be printing a boot line that is meant for some other machine.
  if (!isBootLine || !(wasAsked || context.expects([], /cmdline/))) return false;
  if (context.isOnly("cat", "/proc/cmdline")) context.wholeSources.add("cmdline");
  recordBootLine(text, context);
  return true;
};

export const PASTED_CMDLINE: Pasted = { looseLines: [pastedBootLine] };
