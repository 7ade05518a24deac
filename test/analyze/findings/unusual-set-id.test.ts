import { describe, expect, it } from "vitest";
import { reportAsUser, subjectsInTree } from "../../support/trees.ts";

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
