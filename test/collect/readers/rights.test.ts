import { describe, expect, it } from "vitest";
import { reportAsUser, subjectsInTree } from "../../support/trees.ts";

describe("in a tree", () => {
  it("a sudo rule counts in an included file, which may include the first again", () => {
    const files = {
      "etc/sudoers": "@include sudoers.local",
      "etc/sudoers.local": "#include /etc/sudoers\n#1000 ALL=NOPASSWD: /bin/sh",
    };
    expect(subjectsInTree("sudo-rights", files)).toEqual(["/etc/sudoers.local:/bin/sh:NOPASSWD"]);
  });

  it.each([
    ["Defaults authenticate\n@includedir /etc/sudoers.d", "/etc/sudoers.d/agent:ALL:NOPASSWD"],
    ["@includedir /etc/sudoers.d\nDefaults authenticate", "/etc/sudoers.d/agent:ALL"],
  ])("the later setting wins across files: %j", (main, subject) => {
    const files = { "etc/sudoers": main, "etc/sudoers.d/agent": "Defaults !authenticate\n#1000 ALL=ALL" };
    expect(subjectsInTree("sudo-rights", files)).toEqual([subject]);
  });

  it("only the privileged groups that we are in are kept", () => {
    const { facts } = reportAsUser({ "etc/group": "disk:x:6:\ndocker:x:999:\nprivate-team:x:100:\n" });
    expect(facts.access.privilegedGroups).toEqual(["disk"]);
  });
});
