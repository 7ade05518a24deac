import type { Signal, SignalField } from "../catalogue/types.ts";
import { anyCommand } from "../process/match.ts";
import { anyOf, type Matcher } from "../util/glob.ts";
import { memoize } from "../util/memo.ts";

const COMMAND_FIELDS: SignalField[] = ["process", "pid1", "ancestor", "tracer", "mount-source", "root-mount"];

/** A path pattern also matches everything under that path. */
function anyPath(patterns: readonly string[]): Matcher {
  const isListed = anyOf(patterns);
  const prefixes = patterns.map((pattern) => `${pattern}/`);
  return (path) => isListed(path) || prefixes.some((prefix) => path.startsWith(prefix));
}

export const matcherOf = memoize(({ field, match }: Signal): Matcher => {
  if (field === "path") return anyPath(match);
  return COMMAND_FIELDS.includes(field) ? anyCommand(match) : anyOf(match);
});
