// Names are found a word at a time. A word is a run of letters and digits in any script.

/** Any character outside ASCII counts as a letter, except punctuation, arrows and the lines of a drawn tree. */
export const LETTER = String.raw`A-Za-z0-9\u00c0-\u1fff\u2c00-\uffff`;
/** systemd writes a dash as `\x2d`, the kernel a space as `\040`, and a URL as `%20`. They separate words. */
const ESCAPE = String.raw`\\+x2d|\\+040|%20`;
const WORD_OR_ESCAPE = new RegExp(`${ESCAPE}|([${LETTER}]+)`, "g");
const JOINS_A_NAME = new RegExp(`^(?:[-_. ']{1,2}| & |${ESCAPE})$`);

export interface Word {
  text: string;
  start: number;
}

export function wordsIn(text: string): Word[] {
  const words: Word[] = [];
  for (const { 1: word, index } of text.matchAll(WORD_OR_ESCAPE)) if (word) words.push({ text: word, start: index });
  return words;
}

export function lowerWordsIn(text: string): string[] {
  return wordsIn(text).map((word) => word.text.toLowerCase());
}

/** `adaBackup2` gives `ada`, `backup` and `2`. */
export function partsOf(word: string): string[] {
  return word.split(/(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)/).map((part) => part.toLowerCase());
}

/** Replaces each run of private words as one name: in `big-marmot.service` that is `big-marmot`. */
export function replaceRuns(
  text: string,
  isPrivate: (word: string) => boolean,
  replace: (name: string) => string,
): string {
  const runs: { start: number; end: number }[] = [];
  for (const { text: word, start } of wordsIn(text)) {
    if (!isPrivate(word)) continue;
    const last = runs.at(-1);
    if (last && JOINS_A_NAME.test(text.slice(last.end, start))) last.end = start + word.length;
    else runs.push({ start, end: start + word.length });
  }
  const replaced = runs.map(
    ({ start, end }, i) => text.slice(runs[i - 1]?.end ?? 0, start) + replace(text.slice(start, end)),
  );
  return replaced.join("") + text.slice(runs.at(-1)?.end ?? 0);
}

/** A pattern with one group that finds any of the names, in any case. A short name must be a whole word. */
export function anyName(names: readonly string[], wholeWordBelow = Number.POSITIVE_INFINITY): RegExp | undefined {
  const patterns = [...names]
    .sort((a, b) => b.length - a.length)
    .map((name) => {
      const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return name.length < wholeWordBelow ? `(?<![${LETTER}])${escaped}(?![${LETTER}])` : escaped;
    });
  return patterns.length ? new RegExp(`(${patterns.join("|")})`, "i") : undefined;
}

/** Maps the parts of a text that a pattern with one group matches, and the parts between them. */
export function mapAround(
  text: string,
  pattern: RegExp | undefined,
  between: (part: string) => string,
  matched: (part: string) => string = (part) => part,
): string {
  if (!pattern) return between(text);
  return text
    .split(pattern)
    .map((part, i) => (i % 2 ? matched(part) : between(part)))
    .join("");
}
