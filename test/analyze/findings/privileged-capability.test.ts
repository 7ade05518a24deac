import { describe, expect, it } from "vitest";
import { tenantFiles } from "../../support/fake-box.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";
import { subjectsInTree } from "../../support/trees.ts";

const [SETUID, NET_BIND_SERVICE] = ["0000000000000080", "0000000000000400"];

itRaises("privileged-capability", [
  ["a user with CAP_SETUID", boxWith(tenantFiles({ capabilities: SETUID })), "high", ["CAP_SETUID"]],
]);

itRulesOut("privileged-capability", [
  ["a user with a harmless capability", boxWith(tenantFiles({ capabilities: NET_BIND_SERVICE }))],
  ["root with CAP_SETUID", boxWith(tenantFiles({ uid: 0, capabilities: SETUID }))],
]);

describe("in a tree", () => {
  it("a user who may change its uid is as good as root", () => {
    const status = { "proc/self/status": "Uid:\t1000\t1000\nCapEff:\t0000000000000480\n" };
    expect(subjectsInTree("privileged-capability", status)).toEqual(["CAP_SETUID"]);
  });
});
