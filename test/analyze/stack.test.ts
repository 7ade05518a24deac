import { describe, expect, it } from "vitest";
import { analysisOf, reportOn, verdictIds } from "../support/fixtures.ts";
import { dmi, env, itNames, paths, ps, shown } from "../support/names.ts";

describe("the catalogue answers only where the input cannot", () => {
  const e2b = { hostname: "e2b.local", markers: "/.e2b" };

  it("and is marked when it does", () => {
    const { vmm, layout } = reportOn({ sources: e2b }).verdict;
    expect([vmm, layout]).toMatchObject([
      { id: "firecracker", confidence: "medium", basis: "catalogue" },
      { id: "rented-surface", confidence: "medium", basis: "catalogue" },
    ]);
  });

  it("and gives way to an observation, saying so", () => {
    const processes = (text) => `${text}\npid=900 ppid=1 name=envd args=/usr/bin/envd`;
    const report = reportOn("resident", { ...e2b, processes });
    expect(verdictIds(report)).toMatchObject({ vmm: "qemu/high", layout: "resident-harness/medium" });
    expect(report.notes).toEqual([
      expect.stringMatching(/Firecracker.*shows otherwise/),
      expect.stringMatching(/rented-surface.*shows otherwise/),
    ]);
  });

  it("and names no VMM that something speaks against", () => {
    expect(reportOn({ sources: { ...e2b, cpu: "hypervisor=yes", dmi: "sys_vendor=Acme" } }).verdict.vmm.id).toBe(
      "other",
    );
  });
});

const GVISOR = "Linux version 4.19.0-gvisor #1 SMP Sun Jan 10 15:06:54 PST 2016";

describe("the catalogue answers only for a platform that vouches for it", () =>
  itNames([
    ["a variable", [env("FLY_MACHINE_ID=1")], { platforms: ["fly/medium"], vmm: "unknown" }],
    ["a file", [paths("/.e2b")], { platforms: ["e2b/medium"], vmm: "unknown", layout: "undetermined" }],
    ["a process", [ps("/agentenv/envd")], { platforms: ["agentenv/medium"], vmm: "unknown", layout: "rented-surface" }],
    ["a kernel", { "kernel-release": "6.12.1-fly" }, { platforms: ["fly/medium"], vmm: "firecracker/medium" }],
    [
      "two kinds of marker",
      [paths("/.e2b"), shown("hostname", "e2b.local")],
      { platforms: ["e2b/high"], vmm: "firecracker/medium", layout: "rented-surface/medium" },
    ],
  ]));

it("leaves the layout open where a refusal keeps a platform from vouching for it", () => {
  expect(analysisOf("vercel", { user: { status: "denied" } }).stack.withheld).toMatchObject([{ id: "vercel" }]);
});

describe("a host that a platform is not known on counts against it", () => {
  const vmware = dmi("VMware, Inc.", "VMware7,1");
  itNames([
    ["another VMM", { markers: "/.e2b", dmi: vmware }, { vmm: "vmware" }],
    ["bare metal", { markers: "/.e2b", dmi: dmi("Amazon EC2", "c6i.metal") }, { vmm: "none" }],
    ["gVisor", { markers: "/.e2b", "kernel-version": GVISOR }, { containers: ["gvisor"] }],
    [
      "with two kinds of marker",
      { markers: "/.e2b", hostname: "e2b.local", dmi: vmware },
      { platforms: ["e2b/medium"] },
    ],
    ["not a VM without a name", { markers: "/.e2b", cpu: "count=2 hypervisor=yes" }, { platforms: ["e2b/medium"] }],
    ["not where one form fits", { markers: "/__modal", dmi: vmware }, { platforms: ["modal/medium"] }],
  ]);

  it("and hiding the VMM does not undo that", () => {
    const sources = { markers: "/.e2b", hostname: "e2b.local", dmi: { status: "denied" } };
    expect(reportOn({ sources }).verdict.platforms).toMatchObject([{ id: "e2b", confidence: "medium" }]);
  });

  it("unless its own program runs there too", () => {
    expect(reportOn("claude-code").verdict.platforms.map(({ confidence }) => confidence)).toEqual(["high", "high"]);
  });

  it("and says so", () => {
    const { against } = reportOn("muse").verdict.platforms[0];
    expect(against.map(({ says }) => says)).toEqual(["Meta Muse is not known to run on QEMU"]);
  });
});
