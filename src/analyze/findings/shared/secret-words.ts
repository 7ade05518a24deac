import { SECRET } from "../../../redact/values.ts";

/** The words that hold a masked secret, with the flag before each. */
export function secretWords(words: readonly string[]): string[] {
  return words.flatMap((word, i) =>
    word === SECRET ? `${words[i - 1] ?? ""} ${word}` : word.includes(SECRET) ? word : [],
  );
}

export function flagOf(word: string): string {
  return word.replace(/[ =]?<secret>.*/, "") || word;
}
