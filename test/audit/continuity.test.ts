import { describe, expect, it } from "vitest";
import { diffBoxes } from "../../src/audit/diff.ts";
import { toDiffReport } from "../../src/report/diff/document.ts";
import { diffAfter } from "../support/audit.ts";
import { analysisOf } from "../support/fixtures.ts";

describe("diff", () => {
  it.each([
    [{}, "same"],
    [{ "boot-id": "other" }, "new"],
    [{ "boot-id": { status: "denied" } }, "unknown"],
    [{ "kernel-log": "[9.0] random: crng reseeded due to virtual machine fork" }, "restored"],
    [{ "boot-time": "btime 1" }, "unknown"],
  ])("tells the boot: %j is %s", (changes, status) => expect(diffAfter("sealed", changes).boot.status).toBe(status));
});

it("does not call a restore that leaves no sign one unbroken boot", () => {
  const [cold, restored] = ["cold", "restore"].map((look) => analysisOf(`lifecycle-no-acpi-${look}`));
  expect(diffBoxes(cold, restored).boot.status).toBe("unknown");
});

const HOUR_LATER = { "boot-time": (text) => text.replace(/\d+/, (seconds) => Number(seconds) + 3600) };

it.each([
  ["lifecycle-cold", "same", "moved by 3600 s, so its clock was set"],
  ["lifecycle-restore", "unknown", "two clones"],
  ["q35-root", "unknown", "moved by 3600 s, so it was restored or cloned, or its clock was set"],
])("takes a step of the clock in %s for no restore", (name, status, words) => {
  const { boot } = toDiffReport(diffBoxes(analysisOf(name), analysisOf(name, HOUR_LATER)));
  expect(boot).toEqual({ status, why: expect.stringContaining(words) });
});

it("cannot tell one boot from a clone under Cloud Hypervisor, and so says of no disk that it survived", () => {
  const box = analysisOf("cloud-hypervisor-root");
  const { boot, disks } = diffBoxes(box, box);
  expect([box.stack.vmm.id, boot.why]).toEqual(["cloud-hypervisor", "restore-unseen"]);
  expect(disks.map(({ status }) => status)).not.toContain("survived");
  expect(disks).not.toEqual([]);
});
