import { probes } from "../../../catalogue/generated/probes.ts";
import { splitBootLine } from "../../../formats/cmdline.ts";
import { CUT_MARK } from "../../../redact/values.ts";
import { redactBootLine } from "../../../redact/words.ts";
import { globAny } from "../../../util/glob.ts";
import { splitOnce } from "../../../util/text.ts";
import type { Exchange, LineReader } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";

/** The most that a kernel takes. */
const LONGEST_BOOT_LINE = 4096;

function isKnownParameter(word: string): boolean {
  const [name, value] = splitOnce(word, "=");
  return value === undefined
    ? word !== "..." && probes.redaction.bootFlags.includes(word)
    : globAny(probes.redaction.bootValues, name);
}

function isParameterLike(word: string): boolean {
  return /^[\w.-]+=|^--?[a-z]|^--$|^\.\.\.$|^…$|^[a-z0-9]+[._-][a-z]/.test(word) || isKnownParameter(word);
}

/** A sentence that mentions a parameter is mostly other words. */
function isMostlyParameters(words: readonly string[], share: number): boolean {
  const isParameter = (word: string, i: number): boolean =>
    isParameterLike(word) || Boolean(words[i - 1]?.startsWith("--"));
  return words.length > 0 && words.filter(isParameter).length >= words.length * share;
}

export function recordBootLine(first: string, exchange: Exchange): void {
  let line = first;
  const { draft } = exchange;
  const record = (): void => {
    const redacted = redactBootLine(line.replaceAll("…", "..."), draft.plan);
    if (redacted.length > LONGEST_BOOT_LINE) exchange.isAbridged = true;
    draft.add(
      "cmdline",
      redacted.length > LONGEST_BOOT_LINE ? redacted.slice(0, LONGEST_BOOT_LINE).replace(/\S*$/, CUT_MARK) : redacted,
      "",
    );
  };
  record();
  if (/\.\.\.|…/.test(line)) exchange.isAbridged = true;
  const readMore: LineReader = (text) => {
    const isMore = !text.startsWith("[") && isMostlyParameters(splitBootLine(text), 0.6);
    if (!isMore || !exchange.mayRunOn) return false;
    // Redacted once more at the end, and not for each piece.
    if (line.length < LONGEST_BOOT_LINE) line += ` ${text}`;
    else exchange.isAbridged = true;
    if (/\.\.\.|…/.test(text)) exchange.isAbridged = true;
    exchange.atEnd(record);
    exchange.next = readMore;
    return true;
  };
  exchange.next = readMore;
}

export const pastedBootLine: LineReader = (text, exchange) => {
  if (!text.includes("=")) return false;
  const words = splitBootLine(text);
  const known = words.filter(isKnownParameter).length;
  const wasAsked = exchange.steps.some(({ args }) => args.includes("/proc/cmdline"));
  const opensLikeOne = isParameterLike(words[0] ?? "") && !text.startsWith("-");
  const isBootLine = wasAsked
    ? isMostlyParameters(words, 0.5) && (known > 0 || exchange.steps.length === 1)
    : known >= 2 && opensLikeOne && isMostlyParameters(words, 0.8);
  // An unknown command may be printing a boot line that is meant for some other machine.
  if (!isBootLine || !(wasAsked || exchange.expects([], /cmdline/))) return false;
  exchange.showsWhole("cmdline", "cat", "/proc/cmdline");
  recordBootLine(text, exchange);
  return true;
};

export const CMDLINE_FORMS: PastedBySource = {
  cmdline: { looseLines: [pastedBootLine] },
};
