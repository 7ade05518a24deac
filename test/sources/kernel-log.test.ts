import { describe, expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { reportOnTree } from "../support/trees.ts";

describe("the kernel log", () => {
  const FOUND = "Hypervisor detected: VMware";

  it.each([
    [`6,900,5000000,-;${FOUND}`, "vmware"],
    [`12,900,5000000,-;${FOUND}`, "unknown"],
    [`<6>[    5.000000] ${FOUND}`, "vmware"],
    [`<12>[    5.000000] ${FOUND}`, "unknown"],
    [`[    5.000000] [    T12] ${FOUND}`, "vmware"],
  ])("reads %s as %s, in a tree and in a transcript", (line, vmm) => {
    expect(reportOnTree({ "dev/kmsg": `${line}\n` }).verdict.vmm.id).toBe(vmm);
    expect(analyze(readCapture(`$ dmesg\n${line}\n`)).verdict.vmm.id).toBe(vmm);
  });

  it("takes no restore from a line that user space wrote", () => {
    const restoresBy = (facility) =>
      analyze(readCapture(`${facility}:notice: [9.000000] random: crng reseeded due to virtual machine fork`)).facts
        .boot.restores;
    expect([restoresBy("kern  "), restoresBy("user  ")]).toEqual([1, 0]);
  });
});
