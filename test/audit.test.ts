import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { checkBox } from "../src/audit/check.ts";
import { diffBoxes } from "../src/audit/diff.ts";
import { loadPolicy } from "../src/audit/load-policy.ts";
import { starterPolicy } from "../src/audit/starter-policy.ts";
import { buildCatalogue } from "../src/catalogue/catalogue.ts";
import { toDiffReport } from "../src/report/diff/document.ts";
import { file, guestscope, tree } from "./support/cli.ts";
import { analysisOf, FIXTURES, reportOn } from "./support/fixtures.ts";

const catalogue = buildCatalogue();
const captured = (name) => `fixtures/captured/${name}.json`;
const load = (text) => loadPolicy(text, "policy.yaml", catalogue);
const SHORT = { transcript: "$ hostname\ne2b.local" };

/** These fixtures were made without --inspect-credentials. */
const UNCHECKED = "mayBeUnchecked: [secret-in-file]";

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
    [`maxSeverity: medium\n${UNCHECKED}`, "sealed", "holds"],
    ["maxSeverity: medium", "resident", "violated"],
    ["maxSeverity: medium", SHORT, "unknown"],
    [
      `maxSeverity: medium\n${UNCHECKED}\nwaivers: [{ finding: writable-harness, reason: By design }]`,
      "resident",
      "holds",
    ],
  ])("%j of %j: %s", (expectation, box, status) =>
    expect(checkBox(analysisOf(box), load(`expect:\n  ${expectation}`)).status).toBe(status),
  );

  it("does not pass because the container was hidden", () => {
    const hidden = Object.fromEntries(["mounts", "namespaces"].map((id) => [id, { status: "denied" }]));
    const status = "Uid: 0\nCapEff: 000001ffffffffff\nSeccomp: 0";
    expect(checkBox(analysisOf("runc", { ...hidden, status }), load("expect: {maxSeverity: low}")).status).toBe(
      "unknown",
    );
  });

  it("that --init writes holds for its own box, whatever the fixture", () => {
    for (const { name } of FIXTURES.filter(({ kind, example }) => kind === "captured" || example)) {
      const policy = load(starterPolicy([analysisOf(name)]));
      expect(Object.keys(policy.expect).length, name).toBeGreaterThan(2);
      expect(checkBox(analysisOf(name), policy).status, name).toBe("holds");
    }
  });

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
  ])("%j is an error with its line", (text, message) => expect(() => load(text)).toThrow(`policy.yaml:${message}`));
});

describe("check", () => {
  const check = (inputs, policy, ...flags) => guestscope(["check", ...inputs, "--policy", file(policy), ...flags]);
  const QEMU = "expect:\n  vmm: qemu\n";

  it("exits 0, 1, 3 and 2", () => {
    const codes = [
      QEMU,
      "expect: {vmm: xen, tlsIssuer: x}",
      "expect: {vmm: qemu, tlsIssuer: x}",
      "expect: {vmn: qemu}",
    ].map((policy) => check([captured("sealed")], policy).code);
    expect(codes).toEqual([0, 1, 3, 2]);
  });

  it.each([
    ["CRLF, a BOM and comments", "\ufeff# ours\r\nexpect: # this\r\n  vmm: qemu\r\n"],
    ["other letter case and separators", "Expect:\n  VMM: QEMU\n  read-only_mounts: /opt/thinker"],
    ["UTF-16", Buffer.from(`\ufeff${QEMU}`, "utf16le")],
  ])("reads a policy with %s", (_name, policy) => expect(check([captured("sealed")], policy).code).toBe(0));

  it("goes on past a bad file in a directory, and reports it in each format", () => {
    const fleet = tree({
      "a.json": readFileSync(captured("sealed")),
      "b.json": '{"format": "guestscope-capture", ',
      "eu/c.json": readFileSync(captured("gvisor")),
    });
    const json = check([fleet], QEMU, "--format", "json");
    expect(json.json()).toMatchObject({ status: "error", summary: { holds: 1, violated: 0, unknown: 1, error: 1 } });
    expect([json.code, json.err]).toEqual([2, expect.stringContaining("b.json: it is a broken capture")]);
    expect(check([fleet], QEMU).out).toContain(
      "Of 3 boxes: 1 hold, 0 violate it, 1 could not be told, 1 could not be read.",
    );
    expect(check([fleet], QEMU, "--format", "md").out).toContain("| could not tell | vmm: qemu | it is unknown |");
    expect(check([fleet], "expect: {vmm: xen}", "--format", "junit")).toMatchObject({
      code: 1,
      out: expect.stringContaining('<failure type="violated" message="it is qemu">'),
    });
  });

  it("--init never overwrites a policy", () => {
    const path = join(tree(), "policy.yaml");
    const init = () => guestscope(["check", captured("sealed"), "--init", "--policy", path]).code;
    expect([init(), guestscope(["check", captured("sealed"), "--policy", path]).code, init()]).toEqual([0, 0, 2]);
  });
});

describe("diff", () => {
  const since = (base, changes) => toDiffReport(diffBoxes(analysisOf(base), analysisOf(base, changes)));
  const renumber = (text) =>
    text
      .replace(/\b(p?pid|self)=(\d{2,})/g, (_all, key, pid) => `${key}=${Number(pid) + 5000}`)
      .replace(/start=\d+/g, "start=77");

  it("ignores PIDs, uptimes and counters", () => {
    expect(
      since("sealed", {
        processes: renumber,
        programs: renumber,
        uptime: "9999.0 1.0",
        "disk-writes": "name=vda lifetime=9 session=1",
      }),
    ).toMatchObject({ changed: false });
  });

  it.each([
    [{ "kernel-release": "6.2.0" }, { aspect: "kernel", kind: "changed", after: "6.2.0" }],
    [
      { trust: "path=/usr/local/share/ca-certificates/gateway.crt added=1 subject=New" },
      { aspect: "private CA", kind: "changed", after: "New" },
    ],
    [{ hosts: "192.0.2.9 api.anthropic.com" }, { aspect: "pinned host", kind: "changed", after: "192.0.2.9" }],
    [
      { sockets: (text) => `${text}\nproto=tcp state=listen local=00000000:1F90` },
      { subject: "tcp:8080", kind: "added" },
    ],
    [{ trust: "" }, { aspect: "private CA", kind: "removed" }],
    [{ trust: { status: "denied" } }, { aspect: "private CA", kind: "no-longer-visible" }],
    [
      { processes: (text) => text.replace("links=ok", "links=denied") },
      { aspect: "seal", subject: "process_api", after: "sealed against us" },
    ],
  ])("shows a change of meaning %#", (changes, change) =>
    expect(since("claude-code", changes).changes).toContainEqual(expect.objectContaining(change)),
  );

  it("never calls removed what merely became unreadable", () => {
    for (const id of Object.keys(reportOn("claude-code").sources)) {
      const kinds = since("claude-code", { [id]: { status: "denied" } }).changes.filter(
        ({ kind }) => kind === "removed" || kind === "added",
      );
      expect(kinds, id).toEqual([]);
    }
  });

  it.each([
    [{}, "same"],
    [{ "boot-id": "other" }, "new"],
    [{ "boot-id": { status: "denied" } }, "unknown"],
    [{ "kernel-log": "[9.0] random: crng reseeded due to virtual machine fork" }, "restored"],
    [{ "boot-time": "btime 1" }, "restored"],
  ])("tells the boot: %j is %s", (changes, status) => expect(since("sealed", changes).boot.status).toBe(status));

  it("exits 0 for the same and 1 for a change", () => {
    expect(guestscope(["diff", captured("sealed"), captured("sealed")])).toMatchObject({
      code: 0,
      out: expect.stringContaining("The box is the same."),
    });
    expect(guestscope(["diff", captured("sealed"), captured("resident")])).toMatchObject({
      code: 1,
      out: expect.stringMatching(/layout +changed/),
    });
  });
});

describe("compare", () => {
  const examples = ["claude-code", "instinct", "muse"].flatMap((name) => ["--example", name]);

  it("gives the closing table with a column for each box, and marks the rows that differ", () => {
    const { columns, differing } = guestscope(["compare", ...examples, "--format", "json"]).json();
    expect(columns.map(({ rows }) => rows.at(-1).text.split(" ")[0])).toEqual([
      "sealed-operator",
      "rented-surface",
      "sealed-operator",
    ]);
    expect(differing).toContain("layout");
    const markdown = guestscope(["compare", captured("sealed"), captured("resident"), "--format", "md"]).out;
    expect(markdown).toMatch(/\| Isolation \|[\s\S]*\| \*\*\\\* Layout\*\* \|/);
  });

  it("groups a fleet, shows the odd one out, and goes on past a bad file", () => {
    const alike = Object.fromEntries(
      Array.from({ length: 9 }, (_, i) => [`box${i}.json`, readFileSync(captured("sealed"))]),
    );
    const fleet = tree({ ...alike, "a-odd.json": readFileSync(captured("resident")), "bad.txt": "Dear all," });
    const run = guestscope(["compare", fleet, "--format", "json"]);
    const { groups, errors, columns } = run.json();
    expect([run.code, groups.map(({ members }) => members.length), errors.length, columns.length]).toEqual([
      2,
      [9, 1],
      1,
      2,
    ]);
    expect(groups[1].differences).toContainEqual(
      expect.objectContaining({ aspect: "layout", after: "resident-harness" }),
    );
    expect(guestscope(["compare", fleet]).out).toMatch(/Odd ones out[\s\S]*a-odd\.json/);
  });
});
