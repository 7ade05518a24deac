import { SECRET } from "../../../redact/values.ts";

/** The arguments that hold a masked secret, each with its flag: `--token <secret>` or `--key=<secret>`. */
export function secretWords(words: readonly string[]): string[] {
  return words.flatMap((word, i) => {
    if (word === SECRET) return `${words[i - 1] ?? ""} ${word}`;
    return word.includes(SECRET) ? word : [];
  });
}

/** `--key=<secret>` gives `--key`. A secret with no flag is returned as it is. */
export function flagOf(word: string): string {
  return word.replace(/[ =]?<secret>.*/, "") || word;
}
