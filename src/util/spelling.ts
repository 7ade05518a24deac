import { closest, distance } from "fastest-levenshtein";

/** `; did you mean "x"?` if one of the known words is close to `word`. Otherwise empty. */
export function didYouMean(word: string, known: readonly string[]): string {
  if (!known.length) return "";
  const lowerCased = known.map((choice) => choice.toLowerCase());
  const typed = word.slice(0, 80).normalize("NFKC").toLowerCase();
  const completions = lowerCased.filter((choice) => choice.startsWith(typed));
  const nearest = closest(typed, completions.length ? completions : lowerCased);
  const isClose =
    (completions.length > 0 && typed.length > 2) ||
    (nearest.length > 3 && typed.includes(nearest)) ||
    distance(typed, nearest) <= Math.max(1, Math.ceil(typed.length / 3));
  return isClose ? `; did you mean "${known[lowerCased.indexOf(nearest)]}"?` : "";
}
