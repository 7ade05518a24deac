import { expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";

/** Among a guest's files, it makes `observe` rerun the console blocks. */
export const RERUNS = { reruns: "" };

/** What shown lines allow a command to print: exactly them, but for cuts, masks, comments and the width of blanks. */
export function shownAsPattern(shown) {
  const literal = (line) =>
    line
      .replace(/ {2}# .*/, "")
      .trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
      .replace(/ *(?:\\\.){3} *|<(?:redacted|secret|id)>/g, ".*")
      .replace(/ +/g, "[ \\t]+");
  const lines = shown.map((line) => (line === "..." ? "(?:.*\\n)*" : `[ \\t]*${literal(line)}[ \\t]*\\n`));
  return new RegExp(`^${lines.join("")}$`);
}

export function itRerunsTruly(getGuest, name) {
  it(`${name}: has console blocks that print what they show`, () => {
    const reruns = getGuest().json(`${name}.reruns.json`);
    expect(reruns.length).toBeGreaterThan(5);
    expect(reruns.filter(({ shown, printed }) => !shownAsPattern(shown).test(printed))).toEqual([]);
  });

  it(`${name}: gets the same VMM and containers from its own Markdown`, () => {
    const names = ({ verdict }) => [verdict.vmm, ...verdict.containers].map(({ id }) => id);
    const live = getGuest().json(`${name}.report.json`);
    expect(names(analyze(readCapture(getGuest().text(`${name}.md`))))).toEqual(names(live));
  });
}
