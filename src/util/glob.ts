import { memoize } from "./memo.ts";

export type Matcher = (text: string) => boolean;

export function isLiteral(pattern: string): boolean {
  return !/[*?[]/.test(pattern);
}

/** Matches one character against the pattern's element at `at`. Returns the index of the next element, or -1. */
function matchCharacter(pattern: string, at: number, char: string): number {
  const element = pattern[at];
  const close = element === "[" ? pattern.indexOf("]", at + 2) : -1;
  if (close < 0) return element === "?" || element === char ? at + 1 : -1;
  for (let i = at + 1; i < close; i++) {
    const low = pattern.charAt(i);
    if (pattern[i + 1] === "-" && i + 2 < close) i += 2;
    if (low <= char && char <= pattern.charAt(i)) return close + 1;
  }
  return -1;
}

/**
 * Matches `*`, `?` and `[a-z]` against the whole text. Only the latest `*` is ever retried, so no pattern in a
 * signature file can take more than pattern × text steps.
 */
export function glob(pattern: string, text: string): boolean {
  let at = 0;
  let position = 0;
  let afterStar = -1;
  let retryFrom = 0;
  while (position < text.length) {
    if (pattern[at] === "*") {
      afterStar = ++at;
      if (at === pattern.length) return true;
      retryFrom = position;
      continue;
    }
    const next = matchCharacter(pattern, at, text.charAt(position));
    if (next >= 0) {
      at = next;
      position++;
    } else if (afterStar < 0) {
      return false;
    } else {
      at = afterStar;
      position = ++retryFrom;
    }
  }
  while (pattern[at] === "*") at++;
  return at === pattern.length;
}

function matcherFor(pattern: string): Matcher {
  // Most texts lack the pattern's longest literal part, and `includes` rules them out much faster than `glob`.
  const literal = pattern
    .split(/\[.[^\]]*\]|[*?]/s)
    .reduce((longest, next) => (next.length > longest.length ? next : longest));
  return (text) => text.includes(literal) && glob(pattern, text);
}

/** A matcher for a list of patterns. It is cached for each list, since the catalogue's lists are used repeatedly. */
export const anyOf = memoize((patterns: readonly string[]): Matcher => {
  const literals = new Set(patterns.filter(isLiteral));
  const wildcards = patterns.filter((pattern) => !literals.has(pattern)).map(matcherFor);
  if (!wildcards.length) return (text) => literals.has(text);
  return (text) => literals.has(text) || wildcards.some((matches) => matches(text));
});

export function globAny(patterns: readonly string[], text: string): boolean {
  return anyOf(patterns)(text);
}
