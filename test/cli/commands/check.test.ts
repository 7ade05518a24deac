import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { file, guestscope, tree } from "../../support/cli.ts";
import { capturedPath } from "../../support/fixtures.ts";

describe("check", () => {
  const check = (inputs, policy, ...flags) => guestscope(["check", ...inputs, "--policy", file(policy), ...flags]);
  const QEMU = "expect:\n  vmm: qemu\n";

  it("exits 0, 1, 3 and 2", () => {
    const codes = [
      QEMU,
      "expect: {vmm: xen, tlsIssuer: x}",
      "expect: {vmm: qemu, tlsIssuer: x}",
      "expect: {vmn: qemu}",
    ].map((policy) => check([capturedPath("sealed")], policy).code);
    expect(codes).toEqual([0, 1, 3, 2]);
  });

  it.each([
    ["CRLF, a BOM and comments", "\ufeff# ours\r\nexpect: # this\r\n  vmm: qemu\r\n"],
    ["other letter case and separators", "Expect:\n  VMM: QEMU\n  read-only_mounts: /opt/thinker"],
    ["UTF-16", Buffer.from(`\ufeff${QEMU}`, "utf16le")],
  ])("reads a policy with %s", (_name, policy) => expect(check([capturedPath("sealed")], policy).code).toBe(0));

  it("goes on past a bad file in a directory, and reports it in each format", () => {
    const fleet = tree({
      "a.json": readFileSync(capturedPath("sealed")),
      "b.json": '{"format": "guestscope-capture", ',
      "eu/c.json": readFileSync(capturedPath("gvisor")),
    });
    const json = check([fleet], QEMU, "--format", "json");
    expect(json.json()).toMatchObject({ status: "error", summary: { holds: 1, violated: 0, unknown: 1, error: 1 } });
    expect([json.code, json.err]).toEqual([2, expect.stringContaining("b.json: it is a broken capture")]);
    expect(check([fleet], QEMU).out).toContain(
      "Of 3 boxes: 1 hold, 0 violate it, 1 could not be told, 1 could not be read.",
    );
    expect(check([fleet], QEMU, "--format", "md").out).toMatch(/Could not tell: vmm\W+qemu`: it is unknown/);
    expect(check([fleet], "expect: {vmm: xen}", "--format", "junit")).toMatchObject({
      code: 1,
      out: expect.stringContaining('<failure type="violated" message="it is qemu">'),
    });
  });

  it("leads with what failed and its remedy, folds what holds, and ends with what it did not check", () => {
    const { out } = check([capturedPath("sealed")], "expect: {vmm: qemu, user: root, droppedCapabilities: [ALL]}");
    expect(out).toMatch(
      /^.* fails the check in 39 ways\.\n\nVIOLATED: droppedCapabilities\n\n- CAP_CHOWN: it is in the bounding set\n.*27 more.*Remedy: Drop it.*\nWhat holds: vmm and user\.\n\nNot checked:\n\n- file modes/s,
    );
    expect(out.split("\n").length).toBeLessThan(30);
  });

  it("--init never overwrites a policy", () => {
    const path = join(tree(), "policy.yaml");
    const init = () => guestscope(["check", capturedPath("sealed"), "--init", "--policy", path]).code;
    expect([init(), guestscope(["check", capturedPath("sealed"), "--policy", path]).code, init()]).toEqual([0, 0, 2]);
  });
});
