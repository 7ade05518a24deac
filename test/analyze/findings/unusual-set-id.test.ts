import { describe, expect, it } from "vitest";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";
import { reportAsUser, subjectsInTree } from "../../support/trees.ts";

const withProgram = (path, mode) => boxWith({ [path]: { mode } });

itRaises("unusual-set-id", [
  ["an unknown setuid program", withProgram("/usr/bin/helper", 0o4755), "high", ["/usr/bin/helper"]],
  ["an unknown setgid program", withProgram("/usr/bin/helper", 0o2755), "high", ["/usr/bin/helper"]],
]);

itRulesOut("unusual-set-id", [
  ["the distribution's su", withProgram("/usr/bin/su", 0o4755)],
  ["a program with only the sticky bit", withProgram("/usr/bin/helper", 0o1755)],
]);

describe("in a tree", () => {
  it("a packaged name excuses a setuid program only in the system's own folders", () => {
    const modes = { "usr/bin/su": 0o4755, "usr/local/bin/su": 0o4755, "usr/bin/dash": 0o2755, "usr/bin/ls": 0o755 };
    const { findings } = reportAsUser(Object.fromEntries(Object.keys(modes).map((path) => [path, ""])), modes);
    expect(findings.find(({ id }) => id === "unusual-set-id").subjects).toEqual(["/usr/local/bin/su", "/usr/bin/dash"]);
  });

  it("nor does it excuse one that anyone can write", () => {
    expect(subjectsInTree("unusual-set-id", { "usr/bin/su": "" }, { "usr/bin/su": 0o4777 })).toEqual(["/usr/bin/su"]);
  });
});
