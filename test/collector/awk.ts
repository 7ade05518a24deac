import { execFileSync, spawnSync } from "node:child_process";
import { AWK_FUNCTIONS } from "../../src/collector/generated/awk.ts";
import { file } from "../support/cli.ts";

export const AWKS = [["mawk"], ["gawk"], ["busybox", "awk"], ["awk"]].filter(
  ([name, ...args]) => spawnSync(name, [...args, "BEGIN {}"]).status === 0,
);

const withoutStrings = (code) => code.replace(/"(?:\\.|[^"\\\n])*"/g, '""');

const FUNCTIONS = new Map(
  AWK_FUNCTIONS.replace(/^ *#.*\n/gm, "")
    .split(/^(?=function )/m)
    .map((code) => [/^function (\w+)/.exec(code)[1], code]),
);

/** The collector's functions that some code calls, however indirectly. */
export function reachedFrom(code, reached = new Set()) {
  for (const [, name] of code.matchAll(/(\w+)\(/g)) {
    if (!FUNCTIONS.has(name) || reached.has(name)) continue;
    reachedFrom(withoutStrings(FUNCTIONS.get(name)), reached.add(name));
  }
  return reached;
}

const looksAtTheBox = (name) => /\b(?:getline|system|ENVIRON|srand)\b/.test(FUNCTIONS.get(name));
export const PURE_FUNCTIONS = [...FUNCTIONS.keys()].filter(
  (name) => ![...reachedFrom(`${name}()`)].some(looksAtTheBox),
);

/** The program is given only the pure functions, so nothing of this machine can be read. */
export function runAwk([program, ...args], code, input = "") {
  const source = [...PURE_FUNCTIONS.map((name) => FUNCTIONS.get(name)), code].join("\n");
  return execFileSync(program, [...args, "-f", file(source)], {
    input,
    encoding: "utf8",
    env: { PATH: process.env.PATH, LC_ALL: "C" },
  });
}
