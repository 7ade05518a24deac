import { probes } from "../catalogue/probes.ts";
import { splitOnce, splitWords } from "../util/text.ts";
import { isSecretName, isTokenLike, mask, mentionsTunnel, REDACTED, redactUrl, SECRET } from "./values.ts";

const MAX_NAME_WORDS = 4;
/** `beforeShellExecution` is too long for `isTokenLike` to pass, but it is made of words. */
const CAMEL_CASE = /^[A-Za-z][a-z]{1,13}(?:[A-Z][a-z]{1,13}|MCP){1,5}$/;

/** The name of a skill, tool, server or hook. A sentence or a token may stand where a name should. */
export function redactKitName(name: string): string {
  const isName =
    /^[\p{L}\p{N}_@.][\p{L}\p{N}_@.:+/ -]*$/u.test(name) &&
    name.length <= probes.collection.limits.nameLength &&
    splitWords(name).length <= MAX_NAME_WORDS &&
    !/.@.*\.|:\/\//.test(name);
  const isRandom = isTokenLike(name) && !CAMEL_CASE.test(name);
  return isName && !isRandom && !mentionsTunnel(name) ? name : REDACTED;
}

/** A command without what may be a secret. A digest of the whole would let a reader test guesses at a password. */
export function withoutSecrets(words: readonly string[]): string[] {
  return words.map((word, i) => {
    const [name, value] = splitOnce(word, "=");
    const previous = words[i - 1] ?? "";
    if (word.includes("://")) return redactUrl(word, true);
    if (value !== undefined && (isSecretName(name) || isTokenLike(value))) return name;
    const followsSecretFlag =
      /^-(?:p|u|H|-header)$|^bearer$/i.test(previous) || (/^-/.test(previous) && isSecretName(previous));
    return followsSecretFlag || mask(word) === SECRET || isTokenLike(word) ? REDACTED : word;
  });
}
