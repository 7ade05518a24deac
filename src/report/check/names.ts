import type { WordedResult } from "./types.ts";

/** Gives each name back, with a number from its second use on. */
export function uniqueNamer(): (name: string) => string {
  const uses = new Map<string, number>();
  return (name) => {
    let unused = name;
    let number = uses.get(name) ?? 1;
    while (uses.has(unused)) unused = `${name} #${++number}`;
    uses.set(unused, 1).set(name, number);
    return unused;
  };
}

/**
 * A name for each result of a box, by which CI systems follow it from run to run. It says what was asked, and nothing of
 * the answer. Results that hold are numbered too, so that mending one renames no other.
 */
export function namedResults(results: readonly WordedResult[]): [name: string, result: WordedResult][] {
  const unique = uniqueNamer();
  return results.map((result) => {
    const { expectation, expected, finding = expected, subject } = result;
    return [unique(`${expectation}: ${finding}${subject && subject !== finding ? ` (${subject})` : ""}`), result];
  });
}
