import { expect, it } from "vitest";
import { guestscope } from "../../support/cli.ts";

it.each([
  ["microVM", "almost no emulated hardware"],
  ["PID 1", "the first process"],
  ["vsock", "needs no network"],
  ["firecracker", "generation-id"],
  ["firecracker/acpi-oem", "FIRECK"],
  ["control-agent", "takes commands from outside"],
  ["sealed-operator", "with a barrier"],
  ["writable-harness", "Remedy:"],
])("explains %s", (id, words) => expect(guestscope(["explain", id]).out.replace(/\s+/g, " ")).toContain(words));

it.each(
  "SSE MITM STS MCP rdinit rdinit= pci=off CAP_SYS_PTRACE sys_admin stock OAuth GraphQL HTTP/2 dm-crypt".split(" "),
)("knows the field's term %s", (term) => {
  expect(guestscope(["explain", term])).toMatchObject({
    code: 0,
    out: expect.stringMatching(/\((?:term|capability)\)/),
  });
});
