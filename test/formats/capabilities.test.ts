import { expect, it } from "vitest";
import { heldCapabilities, missingCapabilities } from "../../src/formats/capabilities.ts";

it("reads capabilities above bit 31, and counts as removed only those that the kernel has", () => {
  expect(heldCapabilities("0000030000000001")).toEqual(["CAP_CHOWN", "CAP_CHECKPOINT_RESTORE", "CAP_41"]);
  expect(missingCapabilities("000001fffeffffff", 40)).toEqual(["CAP_SYS_RESOURCE"]);
  expect(missingCapabilities("0000003fffffffff", 37)).toEqual([]);
  expect(missingCapabilities("0000003fffffffff", undefined)).toEqual([]);
  expect(missingCapabilities("0000003fffffffff", 39)).toEqual(["CAP_PERFMON", "CAP_BPF"]);
});
