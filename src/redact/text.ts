import type { Plan } from "../catalogue/plan.ts";
import { probes } from "../catalogue/probes.ts";
import { globAny } from "../util/glob.ts";
import { splitWords } from "../util/text.ts";
import { hasSecretPrefix, isLongAndMixed, REDACTED, redactTunnels } from "./values.ts";

const { buildWords } = probes.redaction;
const VERSION_OR_DATE = /^[#v]?\d[\w.:+~-]*$/;
const MAX_BUILD_LENGTH = 400;

function joinCollapsingMasks(words: readonly string[]): string {
  return words.filter((word, i) => word !== REDACTED || words[i - 1] !== REDACTED).join(" ");
}

function couldBeSecret(word: string): boolean {
  const isRandom = isLongAndMixed(word) && !/^0x|[-./]/.test(word);
  const isSettingOrEmail = /=.|[A-Za-z]@[A-Za-z][\w-]*\./.test(word);
  return isRandom || isSettingOrEmail || hasSecretPrefix(word);
}

/** For free text such as a processor's or firmware's name. Masks settings, email addresses and tokens. */
export function redactText(text: string): string {
  return joinCollapsingMasks(splitWords(redactTunnels(text)).map((word) => (couldBeSecret(word) ? REDACTED : word)));
}

function isToolchainWord(word: string): boolean {
  if (globAny(buildWords, word)) return true;
  return VERSION_OR_DATE.test(word) && word.length < 32 && !/[A-Za-z]{7}|[A-Z].*[a-z].*[A-Z]/.test(word);
}

/**
 * Keeps `Linux version RELEASE`, then only numbers, dates and toolchain words, since the builder is a person.
 * `Linux version 6.1.0 (ada@laptop) (gcc 12.2.0) #1 SMP Mon Jan 1 00:00:00 UTC 2024`
 */
export function redactKernelBuild(line: string, plan: Plan): string {
  const words = splitWords(line.slice(0, MAX_BUILD_LENGTH)).map((word, i) => {
    const bare = word.replace(/^\(+|[),]+$/g, "");
    const isPlain = i < 3 ? !couldBeSecret(word) : isToolchainWord(bare);
    return isPlain || globAny(plan.buildWords, word) || !bare ? word : word.replace(bare, REDACTED);
  });
  return joinCollapsingMasks(words);
}
