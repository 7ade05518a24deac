import { describe, expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { checkBox } from "../../src/audit/check.ts";
import { checkGate, mayBeUncheckedIn, policyFrom, runCheck } from "../support/audit.ts";
import { analysisOf, capturedText, withStatus } from "../support/fixtures.ts";

const SHORT = { transcript: "$ hostname\ne2b.local" };

/** These fixtures were made without --inspect-credentials. */
const uncheckedIn = (name) => mayBeUncheckedIn(name, "secret-in-file");

describe("a policy", () => {
  it.each([
    ["vmm: qemu", "sealed", "holds"],
    ["vmm: firecracker", "sealed", "violated"],
    ["vmm: firecracker", "unnamed-microvm", "unknown"],
    ["vmm: firecracker", SHORT, "unknown"],
    ["layout: sealed-operator", "sealed", "holds"],
    ["layout: sealed-operator", "resident", "violated"],
    ["layout: rented-surface", SHORT, "unknown"],
    ["containers: []", "sealed", "holds"],
    ["containers: []", "podman", "violated"],
    ["containers: docker", "sealed", "violated"],
    ["containers: []", SHORT, "unknown"],
    ["platform: [e2b, instinct]", "instinct", "holds"],
    ["platform: modal", "instinct", "violated"],
    ["platform: modal", SHORT, "unknown"],
    ["{ layout: sealed-operator, confidence: high }", "sealed", "violated"],
    ["{ vmm: qemu, confidence: high }", "sealed", "holds"],
    ["readOnlyMounts: [/opt/thinker/]", "sealed", "holds"],
    ["readOnlyMounts: [/opt/gone]", "sealed", "violated"],
    ["readOnlyMounts: [/not/a/mount]", "bubblewrap", "violated"],
    ["containers: []", { sources: { mounts: "at=/ mode=rw", namespaces: "pid:[4026532500]" } }, "unknown"],
    ["listeners: []", { sources: { sockets: "", virtio: "device=0x0013" } }, "unknown"],
    ["listeners: [vsock:*]", { sources: { sockets: "", virtio: "device=0x0013" } }, "holds"],
    ["readOnlyMounts: [/opt]", SHORT, "unknown"],
    ["droppedCapabilities: sys_resource", "sealed", "holds"],
    ["droppedCapabilities: [CAP_SYS_MODULE]", "sealed", "violated"],
    ["droppedCapabilities: [CAP_SYS_ADMIN]", SHORT, "unknown"],
    ["seccomp: yes", "muse", "holds"],
    ["seccomp: true", "sealed", "violated"],
    ["seccomp: true", SHORT, "unknown"],
    ["listeners: [vsock:2024]", "sealed", "holds"],
    ["listeners: []", "rented", "violated"],
    ["listeners: [tcp:8080, vsock:1]", "rented", "unknown"],
    ['tlsIssuer: "*Egress Gateway*"', "claude-code", "holds"],
    ["tlsIssuer: Another CA", "claude-code", "violated"],
    ["tlsIssuer: Another CA", "sealed", "unknown"],
    ["bootSeconds: 1.3s", "example-instinct", "holds"],
    ["bootSeconds: 900 ms", "example-instinct", "violated"],
    ["bootSeconds: 5", SHORT, "unknown"],
    ["maxSeverity: medium", "sealed", "unknown"],
    [`maxSeverity: medium\n${uncheckedIn("sealed")}`, "sealed", "holds"],
    ["maxSeverity: medium", "resident", "violated"],
    ["maxSeverity: medium", SHORT, "unknown"],
    [
      `maxSeverity: medium\n${uncheckedIn("resident")}\nwaivers: [{ finding: writable-harness, reason: By design }]`,
      "resident",
      "holds",
    ],
  ])("%j of %j: %s", (expectation, box, status) =>
    expect(checkBox(analysisOf(box), policyFrom(`expect:\n  ${expectation}`)).status).toBe(status),
  );

  it("does not pass because the container was hidden", () => {
    const hidden = Object.fromEntries(["mounts", "namespaces"].map((id) => [id, { status: "denied" }]));
    const status = "Uid: 0\nCapEff: 000001ffffffffff\nSeccomp: 0";
    expect(checkBox(analysisOf("runc", { ...hidden, status }), policyFrom("expect: {maxSeverity: low}")).status).toBe(
      "unknown",
    );
  });
});

it.each([
  ["user: 1000", "holds"],
  ["user: non-root", "holds"],
  ["user: [root, nobody]", "violated"],
  ['kernel: "6.1.*"', "holds"],
  ['kernel: "6.12.*"', "violated"],
  ["NoNewPrivs: true", "violated"],
  ["no_new_privs: no", "holds"],
  ["egress: closed", "unknown"],
  ["bindAddresses: { listener: tcp:7000, on: loopback }", "holds"],
  ["bindAddresses: { listener: tcp:7000, on: 127.0.0.2 }", "violated"],
  ['bindAddresses: { listener: "tcp:*", on: loopback }', "violated"],
  ["operators: { name: opd.js }", "holds"],
  ["operators: { name: gone }", "violated"],
  [`operators: { name: opd.js, sha256: ${"a".repeat(64)} }`, "unknown"],
  [`operators: { name: opd.js, sample: ${"a".repeat(16)} }`, "violated"],
  ["listeners: [tcp:7000, tcp:ephemeral]", "holds"],
  ["listeners: [tcp:7000]", "violated"],
  ["listeners: [tcp:7000, tcp:ephemeral, udp:53]", "violated"],
  ["listeners: [tcp:7000, tcp:ephemeral]\nversion: 2", "violated"],
])("expects %j: %s", (expectation, status) => expect(checkGate(`expect:\n  ${expectation}`).status).toBe(status));

describe("check", () => {
  it("does not call a platform violated when the sources of its signs were denied", () => {
    const refused = ["cmdline", "processes", "mounts", "hostname", "hosts", "kernel-release", "kernel-version"];
    const policy = { platform: ["anthropic"] };
    expect(runCheck(capturedText("q35-root"), policy).code).toBe(1);
    expect(runCheck(withStatus(capturedText("q35-root"), "denied", ...refused), policy).code).toBe(3);
  });

  it("does not take a short transcript to show that there is no other container", () => {
    const transcript = `$ cat /proc/1/cgroup\n0::/docker/${"a1".repeat(32)}\n$ ls -d /.dockerenv\n/.dockerenv\n`;
    expect(analyze(readCapture(transcript)).verdict.containers).toMatchObject([{ id: "docker" }]);
    expect(runCheck(transcript, { containers: ["docker"] }).code).toBe(3);
  });
});

describe("what is cut or missing", () => {
  it("a capability mask", () => {
    const pasted = (mask) => `$ grep Cap /proc/self/status\nCapBnd:\t${mask}\n$ uname -r\n6.1.0\n`;
    const policy = { droppedCapabilities: ["MKNOD"] };
    expect([runCheck(pasted("00000000a80425fb"), policy).code, runCheck(pasted("00000000a804"), policy).code]).toEqual([
      1, 3,
    ]);
  });
});
