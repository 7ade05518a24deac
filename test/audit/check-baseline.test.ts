import { describe, expect, it } from "vitest";
import { anonymize, check, diff, readCapture, readPolicy, renderCheck } from "../../src/api.ts";
import { expectRefusal, file, guestscope } from "../support/cli.ts";
import { capturedPath } from "../support/fixtures.ts";
import { gate, VENDOR_BASELINE, VENDOR_CHANGES, vendorCapture } from "../support/reach.ts";

const baseline = vendorCapture();
const captureOf = (name) => vendorCapture(VENDOR_CHANGES.find((change) => change.name === name).sources);
const SHADOW = "/etc/shadow is readable";

describe("a vendor's box, as it was captured after each change", () => {
  it.each(VENDOR_CHANGES.map((change) => [change.name, change]))(
    "%s",
    (_name, { sources, status, subjects = [], isUndoneSafely }) => {
      const capture = vendorCapture(sources);
      const [box] = check(capture, undefined, { baseline }).boxes;
      const failed = box.results
        .filter((result) => result.status !== "holds")
        .map(({ expected, subject }) => `${expected} ${subject ?? ""}`.trim());
      expect(box.status).toBe(status);
      expect(failed).toEqual(expect.arrayContaining(subjects));
      const shown = diff(baseline, capture).changes.filter(
        ({ direction, kind }) => kind === "no-longer-visible" || (direction && direction !== "narrower"),
      );
      expect(shown.map(({ aspect, subject }) => `${aspect} ${subject}`.trim()).sort()).toEqual(failed.sort());
      if (isUndoneSafely) expect(gate(baseline, capture)).toEqual(["holds"]);
    },
  );
});

it.each(Object.keys(baseline.sources).filter((id) => id.startsWith("reach-")))(
  "cannot tell once %s is lost or cut",
  (id) => {
    for (const status of ["denied", "truncated"])
      expect(gate(vendorCapture({ [id]: { status } }), baseline)[0]).toBe("unknown");
  },
);

describe("a waiver", () => {
  const judge = (waiver) => gate(captureOf(SHADOW), baseline, `waivers: [{ reason: Meant., ${waiver} }]`);

  it.each(["subject: /etc/shadow", "change: File, subject: /etc/sh*, owner: ada, ticket: SEC-12", "change: file"])(
    "with %s excuses a change",
    (waiver) => expect(judge(waiver)).toEqual(["holds", "waived file /etc/shadow"]),
  );

  it.each([
    "subject: /etc",
    "change: folder, subject: /etc/shadow",
    "subject: /etc/shadow, expires: 2020-01-01",
    "subject: /etc/shadow, severity: low",
  ])("with %s does not", (waiver) => expect(judge(waiver)).toEqual(["violated", "violated file /etc/shadow"]));

  it("of a finding excuses the change that it explains", () => {
    const policy = "waivers: [{ finding: open-device, subject: /dev/vda, reason: Meant. }]";
    expect(gate(captureOf("the root disk is open"), baseline, policy)).toEqual(["holds", "waived device /dev/vda"]);
  });

  it.each([
    ["change: fiel", 'did you mean "file"'],
    ["severity: low", "needs a finding, a change or a subject"],
  ])("with %s is refused", (waiver, message) => expect(() => judge(waiver)).toThrow(message));
});

describe("check --baseline", () => {
  const worse = file(JSON.stringify(captureOf(SHADOW)), "box.json");
  const run = (input, ...flags) => guestscope(["check", input, "--baseline", VENDOR_BASELINE, ...flags]);

  it("exits 0, 1 and 3, with or without a policy", () => {
    const policy = ["--policy", file("expect: {vmm: xen}")];
    const runs = [run(VENDOR_BASELINE), run(worse), run(capturedPath("gate")), run(VENDOR_BASELINE, ...policy)];
    expect(runs.map(({ code }) => code)).toEqual([0, 1, 3, 1]);
    expect(runs[1].out).toMatch(/\/etc\/shadow: .*640.*644.*Remedy: .*Not checked/s);
    expect(runs[2].out).toContain("not made with --reach");
  });

  it("names the change in SARIF and JUnit, as the API does", () => {
    const [result] = run(worse, "--format", "sarif").json().runs[0].results;
    expect(result).toMatchObject({ ruleId: "baseline/file", level: "error", properties: { subject: "/etc/shadow" } });
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe(VENDOR_BASELINE);
    expect(result.message.text.match(/\/etc\/shadow/g)).toHaveLength(1);
    const report = check({ name: worse, capture: captureOf(SHADOW) }, undefined, {
      baseline: { name: VENDOR_BASELINE, capture: baseline },
    });
    expect(JSON.parse(renderCheck(report, "sarif")).runs[0].results[0].message).toEqual(result.message);
    expect(renderCheck(report, "junit")).toContain('name="baseline: file (/etc/shadow)"><failure');
    for (const format of ["junit", "text", "json"])
      expect(renderCheck(report, format)).toBe(run(worse, "--format", format).out);
  });

  it("judges real names, and shows stand-ins in Markdown", () => {
    const home = (name) =>
      vendorCapture({ "reach-files": { with: [`path=/home/${name} type=folder can=rx uid=7 mode=755`] } });
    const { code, out } = guestscope([
      "check",
      file(JSON.stringify(home("zqxgrace"))),
      "--baseline",
      file(JSON.stringify(home("zqxada"))),
      "--format",
      "md",
    ]);
    expect([code, out]).toEqual([1, expect.stringContaining("/home/user")]);
    expect(out).not.toContain("zqx");
  });

  it("refuses a baseline that holds no reach or has stand-ins, and a policy that could check nothing", () => {
    const standIns = file(JSON.stringify(anonymize(readCapture(JSON.stringify(baseline)))));
    expectRefusal(guestscope(["check", worse, "--baseline", capturedPath("gate")]), /holds no reach/);
    expectRefusal(guestscope(["check", worse, "--baseline", standIns]), /stand-ins/);
    expectRefusal(run(standIns), /stand-ins/);
    expectRefusal(run(worse, "--output", VENDOR_BASELINE), /baseline\.json/);
    expect(() => check(baseline, readPolicy("waivers: [{subject: x, reason: y}]"))).toThrow("expects nothing");
  });
});

it("refuses what a shell makes of --baseline FOLDER/*", () => {
  const args = ["check", VENDOR_BASELINE, "--baseline", VENDOR_BASELINE, "fixtures/reach/changes.json"];
  expectRefusal(guestscope(args), "could be a baseline or an input");
});

it("puts stand-ins for the names of walked files in Markdown, and not for its own words", () => {
  const added = ["/srv/readable.txt", "/var/lib/which", "/var/lib/marmot plans"];
  const lines = added.map((path) => `path="${path}" type=file can=r uid=0 mode=644`);
  const input = file(JSON.stringify(vendorCapture({ "reach-files": { with: lines } })));
  const { out } = guestscope(["check", input, "--baseline", VENDOR_BASELINE, "--format", "md"]);
  expect(out).toMatch(/it is new: readable.*where traffic really gets to, which/s);
  expect(out).not.toMatch(/marmot|plans/);
});

it("says nothing of a walk that was not asked for", () => {
  const screens = [capturedPath("sandbox-nono"), VENDOR_BASELINE].map((path) => guestscope(["report", path]).out);
  expect(screens.map((screen) => /walk/.test(screen))).toEqual([false, true]);
});

it("passes a route that lies within an earlier one, and fails one that is broader or goes another way", () => {
  const withRoute = (line) => vendorCapture({ "reach-routes": { without: [/./], with: [line] } });
  const routes = ["to=10.0.2.0/25 dev=eth0", "to=10.0.2.0/23 dev=eth0", "to=10.0.2.0/25 via=10.0.2.1 dev=eth0"];
  expect(routes.map((line) => gate(withRoute(line), baseline)[0])).toEqual(["holds", "violated", "violated"]);
});

it.each([
  ["size=0", "violated"],
  ["", "violated"],
  ["size=1048576", "holds"],
])("takes a tmpfs of 128 MiB that now has %j for %s", (size, status) => {
  const line = `at=/workspace type=tmpfs flags=nosuid,nodev ${size} shows=new`;
  const capture = vendorCapture({ "reach-mounts": { without: [/^at=.workspace /], with: [line] } });
  expect(gate(capture, baseline)[0]).toBe(status);
});
