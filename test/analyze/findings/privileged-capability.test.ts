import { describe, expect, it } from "vitest";
import { subjectsInTree } from "../../support/trees.ts";

describe("in a tree", () => {
  it("a user who may change its uid is as good as root", () => {
    const status = { "proc/self/status": "Uid:\t1000\t1000\nCapEff:\t0000000000000480\n" };
    expect(subjectsInTree("privileged-capability", status)).toEqual(["CAP_SETUID"]);
  });
});
