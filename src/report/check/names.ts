import type { WordedResult } from "./types.ts";

/** Returns a function that makes names unique by numbering the repeats: `a`, `a #2`, `a #3`. */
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
 * Names each result, so that a CI system can follow it from run to run. A name does not depend on the outcome. Results
 * that hold are numbered too, so that fixing one does not rename another.
 */
export function namedResults(results: readonly WordedResult[]): [name: string, result: WordedResult][] {
  const unique = uniqueNamer();
  return results.map((result) => {
    const { expectation, expected, subject } = result;
    const finding = expectation === "baseline" ? expected : (result.finding ?? expected);
    return [unique(`${expectation}: ${finding}${subject && subject !== finding ? ` (${subject})` : ""}`), result];
  });
}
