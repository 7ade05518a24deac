import { describe, expect, it } from "vitest";
import { diffBoxes } from "../../src/audit/diff.ts";
import { diffAfter } from "../support/audit.ts";
import { analysisOf } from "../support/fixtures.ts";

describe("diff", () => {
  it.each([
    [{}, "same"],
    [{ "boot-id": "other" }, "new"],
    [{ "boot-id": { status: "denied" } }, "unknown"],
    [{ "kernel-log": "[9.0] random: crng reseeded due to virtual machine fork" }, "restored"],
    [{ "boot-time": "btime 1" }, "restored"],
  ])("tells the boot: %j is %s", (changes, status) => expect(diffAfter("sealed", changes).boot.status).toBe(status));
});

it("does not call a restore that leaves no sign one unbroken boot", () => {
  const [cold, restored] = ["cold", "restore"].map((look) => analysisOf(`lifecycle-no-acpi-${look}`));
  expect(diffBoxes(cold, restored).boot.status).toBe("unknown");
});
