import { probes } from "../catalogue/generated/probes.ts";
import type { Plan } from "../catalogue/plan.ts";
import { globAny } from "../util/glob.ts";
import { splitWords } from "../util/text.ts";
import { hasSecretPrefix, REDACTED } from "./values.ts";

const { buildWords } = probes.redaction;
const NUMBERED = /^[#v]?\d[\w.:+~-]*$/;
const MAX_BUILD_LENGTH = 400;

function collapsed(words: readonly string[]): string {
  return words.filter((word, i) => word !== REDACTED || words[i - 1] !== REDACTED).join(" ");
}

function couldBeSecret(word: string): boolean {
  const isMixed =
    word.length >= 16 && /[a-z]/.test(word) && /[A-Z]/.test(word) && /[0-9]/.test(word) && !/^0x|[-./]/.test(word);
  return isMixed || hasSecretPrefix(word) || /=.|[A-Za-z]@[A-Za-z][\w-]*\./.test(word);
}

/** For a name that a maker chose, such as a processor's or a firmware's. It holds no setting, mail address or token. */
export function redactText(text: string): string {
  return collapsed(splitWords(text).map((word) => (couldBeSecret(word) ? REDACTED : word)));
}

/** `Linux version RELEASE`, then only numbers, dates and the words that toolchains write. The builder is a person. */
export function redactKernelBuild(line: string, plan: Plan): string {
  const words = splitWords(line.slice(0, MAX_BUILD_LENGTH)).map((word, i) => {
    const bare = word.replace(/^\(+|[),]+$/g, "");
    const isPlain =
      i < 3
        ? !couldBeSecret(word)
        : globAny(buildWords, bare) ||
          (NUMBERED.test(bare) && bare.length < 32 && !/[A-Za-z]{7}|[A-Z].*[a-z].*[A-Z]/.test(bare));
    return isPlain || globAny(plan.buildWords, word) || !bare ? word : word.replace(bare, REDACTED);
  });
  return collapsed(words);
}
