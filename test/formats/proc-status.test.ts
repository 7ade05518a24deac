import { expect, it } from "vitest";
import { statusField } from "../../src/formats/proc-status.ts";

it("finds a status field only at the start of a line", () => {
  const status = "Name:\tUid: 7\nPPid:\t1\nPid:\t20\nGroups:\t\nUid:\t0\t0";
  const values = ["Name", "Pid", "Groups", "Uid", "Gid"].map((key) => statusField(status, key));
  expect(values).toEqual(["Uid: 7", "20", "", "0\t0", undefined]);
});
