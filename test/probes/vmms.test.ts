import { describe, expect, it } from "vitest";
import { reportOn, verdictIds } from "../support/fixtures.ts";
import { dmi, itNames } from "../support/names.ts";
import { reportOnTree } from "../support/trees.ts";

// The lab cannot run these machines. Every input here is reconstructed, or an edit of a capture.

it.each([
  ["xen/medium", { "proc/device-tree/hypervisor/compatible": "xen,xen-4.17\0xen,xen\0" }],
  ["vmware/high", { "proc/device-tree/hypervisor/compatible": "vmware\0" }],
  ["other/high", { "proc/device-tree/hypervisor/compatible": "linux,kvm\0" }],
  ["bhyve/high", { "sys/class/dmi/id/product_name": "BHYVE\n" }],
  ["other/medium", { "sys/class/dmi/id/sys_vendor": "OpenStack Foundation\n" }],
  ["other/medium", { "sys/class/dmi/id/sys_vendor": "KubeVirt\n" }],
  ["xen/high", { "sys/hypervisor/type": "xen\n", "proc/xen/capabilities": "\n" }],
  ["unknown/low", { "sys/hypervisor/type": "xen\n", "proc/xen/capabilities": "control_d\n" }],
  ["unknown/low", { "proc/device-tree/hypervisor/compatible": "xen,xen\0", "proc/xen/capabilities": "control_d\n" }],
])("names %s from %j", (vmm, files) => expect(verdictIds(reportOnTree(files)).vmm).toBe(vmm));

const NO_FLAG = "count=96 hypervisor=no";

it("does not take OpenVMM for Hyper-V when its DMI is withheld", () => {
  expect(reportOn("openvmm", { dmi: { status: "denied" } }).verdict.vmm.id).toBe("other");
});

describe("bare metal", () => {
  const google = dmi("Google", "Google Compute Engine");
  const saysNone = { "detect-virt": "vm=none" };
  itNames([
    ["outvotes a cloud's branding", { dmi: google, cpu: NO_FLAG }, { vmm: "none/medium" }],
    [
      "outvotes systemd's word for Oracle",
      { dmi: dmi("Oracle Corporation", "ORACLE SERVER X9-2"), "detect-virt": "vm=oracle", cpu: NO_FLAG, virtio: "" },
      { vmm: "none/medium" },
    ],
    [
      "not a VMM that hides the flag",
      { dmi: dmi("QEMU", "Standard PC (Q35)"), cpu: NO_FLAG, virtio: "" },
      { vmm: "qemu" },
    ],
    ["is not Firecracker on arm64", { ...saysNone, dmi: { status: "absent" } }, { vmm: "unknown" }],
    ["is not a container", { ...saysNone, markers: "/.dockerenv" }, { vmm: "unknown" }],
    ["is not a cloud's VM", { ...saysNone, dmi: dmi("Amazon EC2", "t4g.small") }, { vmm: "aws-nitro" }],
    ["is not an unknown host's VM", { ...saysNone, dmi: dmi("A Host", "vps-2") }, { vmm: "unknown" }],
    [
      "is not a VM with borrowed DMI",
      { ...saysNone, dmi: dmi("LENOVO", "20XW"), cpu: "count=2 hypervisor=yes" },
      { vmm: "other" },
    ],
  ]);
});
