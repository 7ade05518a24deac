import { describe, expect, it } from "vitest";
import { policyFrom } from "../support/audit.ts";

describe("a policy", () => {
  it.each([
    ["expect:\n  vm: qemu", '2: unknown key "vm"; did you mean "vmm"?'],
    ["# mine\nexpects:\n  vmm: qemu", '2: unknown key "expects"; did you mean "expect"?'],
    ["expect:\n  vmm: firecraker", '2: unknown vmm "firecraker"; did you mean "firecracker"?'],
    ["expect:\n  containers:\n    - docker\n    - gviser", '4: unknown container "gviser"; did you mean "gvisor"?'],
    ["expect:\n  layout: sealed", '2: expect.layout cannot be "sealed"; did you mean "sealed-operator"?'],
    [
      "expect:\n  droppedCapabilities: [SYS_ADMN]",
      '2: expect.droppedCapabilities.0 cannot be "CAP_SYS_ADMN"; did you mean "CAP_SYS_ADMIN"?',
    ],
    ["expect:\n  vmm:", "2: expect.vmm has no value"],
    ["expect:\nvmm: qemu", '2: unknown key "vmm"; it belongs under "expect", indented'],
    ["expect: {}", "1: it expects nothing"],
    ["expect:\n  vmm: qemu\n  VMM: xen", '3: the key "vmm" is given twice'],
    ["expect:\n\tvmm: qemu", "2: Tabs are not allowed as indentation"],
    ["expect:\n  vmm: qemu\nwaivers:\n  - finding: no-seccomp", "4: waivers.0.reason is missing"],
    ["expect:\n  vmm: qemu\n---\nexpect:\n  vmm: xen", "4: a policy is one YAML document, and a second starts here"],
  ])("%j is an error with its line", (text, message) =>
    expect(() => policyFrom(text)).toThrow(`policy.yaml:${message}`),
  );
});

it.each([
  ["expect: { user: root }\nwaivers: [{ finding: open-socket, reason: x, expires: soon }]", "must be a date"],
  ["expect: { bindAddresses: { listener: tcp:1, on: localhost } }", "must be an address"],
  ["expect: { operators: { name: x, sha256: abc } }", "64 hex digits"],
  ["expect: { user: root }\nmayBeUnchecked: [sudo-right]", 'did you mean "sudo-rights"'],
  ["version: 3\nexpect: { user: root }", "the number 1 or 2"],
  ["expect: { user: root }\nmayListen: [tcp:1]", "no effect"],
])("refuses %j", (text, message) => expect(() => policyFrom(text)).toThrow(message));
