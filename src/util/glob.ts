import { memoize } from "./memo.ts";

export function isLiteral(pattern: string): boolean {
  return !/[*?[]/.test(pattern);
}

/** Where the pattern goes on if its element at `at` accepts `char`, else -1. */
function step(pattern: string, at: number, char: string): number {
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
 * stranger's file can take more than pattern × text steps.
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
    const next = step(pattern, at, text.charAt(position));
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

export type Matcher = (text: string) => boolean;

function matcherFor(pattern: string): Matcher {
  // Most texts lack the pattern's longest plain run, which a native search sees at once.
  const run = pattern
    .split(/\[.[^\]]*\]|[*?]/s)
    .reduce((longest, next) => (next.length > longest.length ? next : longest));
  return (text) => text.includes(run) && glob(pattern, text);
}

/** Tests a text against a list of patterns. The catalogue's lists are used for every capture, so each is prepared once. */
export const anyOf = memoize((patterns: readonly string[]): Matcher => {
  const literals = new Set(patterns.filter(isLiteral));
  const wildcards = patterns.filter((pattern) => !literals.has(pattern)).map(matcherFor);
  return (text) => literals.has(text) || wildcards.some((matches) => matches(text));
});

export function globAny(patterns: readonly string[], text: string): boolean {
  return anyOf(patterns)(text);
}
