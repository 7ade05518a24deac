import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { analyzeCapture } from "../src/analyze/analyze.ts";
import { checkBox } from "../src/audit/check.ts";
import { diffBoxes } from "../src/audit/diff.ts";
import { loadPolicy } from "../src/audit/load-policy.ts";
import { starterPolicy } from "../src/audit/starter-policy.ts";
import { wordResult } from "../src/report/check/results.ts";
import { analysisOf, CATALOGUE, editedCapture, FIXTURES } from "./support/fixtures.ts";

const load = (text) => loadPolicy(text, "policy.yaml", CATALOGUE);
const check = (text, changes, today) => checkBox(analysisOf("gate", changes), load(text), today);
const tcp = (address, port) => (text) =>
  `${text}\nproto=tcp state=listen local=${address}:${port.toString(16).toUpperCase()} uid=5`;
const [ANY, LOOPBACK] = ["00000000", "0100007F"];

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
])("expects %j: %s", (expectation, status) => expect(check(`expect:\n  ${expectation}`).status).toBe(status));

it.each([
  ["expect: { user: root }\nwaivers: [{ finding: open-socket, reason: x, expires: soon }]", "must be a date"],
  ["expect: { bindAddresses: { listener: tcp:1, on: localhost } }", "must be an address"],
  ["expect: { operators: { name: x, sha256: abc } }", "64 hex digits"],
  ["expect: { user: root }\nmayBeUnchecked: [sudo-right]", 'did you mean "sudo-rights"'],
  ["version: 3\nexpect: { user: root }", "the number 1 or 2"],
  ["expect: { user: root }\nmayListen: [tcp:1]", "no effect"],
])("refuses %j", (text, message) => expect(() => load(text)).toThrow(message));

describe("a waiver", () => {
  const changes = { "set-id": "path=/usr/local/bin/a uid=0 mode=4755\npath=/usr/local/bin/b uid=0 mode=4755" };
  const results = (waiver, today) =>
    check(
      `expect: { maxSeverity: medium }\nmayBeUnchecked: [sudo-rights]\nwaivers: [{ finding: unusual-set-id, reason: Ours, ${waiver} }]`,
      changes,
      today,
    ).results.map(wordResult);

  it("covers only the subject that it names", () => {
    expect(results("subject: /usr/local/bin/a")).toMatchObject([
      { status: "waived", subject: "/usr/local/bin/a" },
      { status: "violated", subject: "/usr/local/bin/b" },
    ]);
    expect(results('subject: "/usr/local/bin/*"')).toMatchObject([{ status: "waived" }, { status: "waived" }]);
  });

  it("covers no more than the severity that it names", () => {
    expect(["high", "medium"].map((most) => results(`severity: ${most}`)[0].status)).toEqual(["waived", "violated"]);
  });

  it("holds through its last day", () => {
    expect(results("expires: 2027-03-31", new Date("2027-03-31T23:00Z"))[0].status).toBe("waived");
    expect(results("expires: 2027-03-31", new Date("2027-04-01T01:00Z"))[0]).toMatchObject({
      status: "violated",
      detail: expect.stringContaining("expired on 2027-03-31"),
    });
  });

  it("is reported when unused", () => {
    expect(results("subject: [/usr/local/bin/a, /usr/local/bin/b, /gone]").at(-1)).toMatchObject({
      expectation: "waivers",
      subject: "/gone",
      detail: expect.stringContaining("unused"),
    });
  });

  it("with a subject does not excuse what was not seen", () => {
    const policy = "expect: { maxSeverity: medium }\nwaivers: [{ finding: unusual-set-id, reason: Ours, subject: /a }]";
    expect(check(policy, { "set-id": { status: "timeout" } }).status).toBe("unknown");
    expect(check(policy, { "set-id": { status: "truncated", lines: ["path=/a mode=4755"] } }).status).toBe("unknown");
  });
});

describe("--init", () => {
  const netrc = "path=/home/ada/.aws/credentials uid=1000 mode=600 readable=yes";

  it("waives no finding that it did not see, so a later permanent key fails", () => {
    const policy = starterPolicy([analysisOf("gate", { credentials: netrc })]);
    expect(parse(policy).waivers.map(({ finding }) => finding)).not.toContain("credential-long-lived");
    expect(check(policy, { credentials: netrc }).status).toBe("holds");
    expect(check(policy, { credentials: `${netrc} lifetime=long-lived kinds=aws-access-key` }).status).toBe("violated");
  });

  it.each([
    [
      "secrets",
      "path=/etc/opd.env name=AWS_KEY lifetime=short-lived",
      "path=/etc/opd.env name=AWS_KEY lifetime=long-lived",
    ],
    ["sudo", "path=/etc/sudoers command=/bin/ls password=yes", "path=/etc/sudoers command=/bin/ls password=no"],
    ["sockets", tcp(ANY, 40000), tcp(ANY, 50051)],
  ])("does not let %s grow worse under the same name", (id, before, after) => {
    const policy = starterPolicy([analysisOf("gate", { [id]: before })]);
    expect([before, after].map((lines) => check(policy, { [id]: lines }).status)).toEqual(["holds", "violated"]);
  });

  it("allows what any of several boxes has, and requires what all have", () => {
    const other = { sockets: tcp(LOOPBACK, 9000), "kernel-release": "6.2.0" };
    const policy = starterPolicy([analysisOf("gate"), analysisOf("gate", other)]);
    expect(parse(policy)).toMatchObject({
      expect: { listeners: ["tcp:7000"] },
      mayListen: expect.arrayContaining(["tcp:9000"]),
    });
    expect([{}, other, { sockets: tcp(ANY, 9000) }].map((changes) => check(policy, changes).status)).toEqual([
      "holds",
      "holds",
      "violated",
    ]);
  });

  it("keeps its listeners where vsock cannot be listed", () => {
    const blind = { virtio: "device=0x0013", vsock: { status: "skipped" } };
    const policy = starterPolicy([analysisOf("gate", blind)]);
    expect(check(policy, { ...blind, sockets: tcp(ANY, 9000) }).status).toBe("violated");
  });
});

it("diff sees no change in what only a later release looks for", () => {
  const later = { udp: `proto=udp state=listen local=${ANY}:0044`, "set-id": "path=/usr/local/bin/a mode=4755" };
  const earlier = editedCapture("gate");
  for (const id of Object.keys(later)) delete earlier.sources[id];
  const { changes, uncompared } = diffBoxes(analyzeCapture(earlier, CATALOGUE), analysisOf("gate", later));
  expect(changes).toEqual([]);
  expect(uncompared).toEqual(expect.arrayContaining(Object.keys(later)));
});

it("diff lists a source that only the earlier capture has as not compared", () => {
  const { udp: _udp, ...sources } = analysisOf("gate").capture.sources;
  const later = analyzeCapture({ ...analysisOf("gate").capture, sources }, CATALOGUE);
  expect(diffBoxes(analysisOf("gate"), later).uncompared).toContain("udp");
});

it("raises no finding on the seal in stock Debian or beside a real agent", () => {
  const boxes = FIXTURES.filter(({ name }) => /^(?:agent-|debian-13-|microvm-|q35-)/.test(name));
  const seal = /^(?:privileged-|open-|sudo-|unusual-|writable-service|secret-in-file)/;
  const looked = boxes.filter(({ name }) => analysisOf(name).coverage.isComplete("set-id"));
  expect(looked.length).toBeGreaterThan(15);
  const raised = looked.flatMap(({ name }) =>
    analysisOf(name).findings.raised.map(({ id, subjects }) => `${id} ${name} ${subjects}`),
  );
  expect(raised.filter((line) => seal.test(line))).toEqual([]);
});
