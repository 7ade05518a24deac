import { beforeAll, describe, expect, it } from "vitest";
import { guestscope } from "../support/cli.ts";
import { boot, filledDisk, programWith } from "./guest.ts";
import { itIsObserved } from "./observation.ts";

function diff(before, after) {
  const run = guestscope(["diff", before, after, "--format", "json"]);
  return { code: run.code, ...run.json() };
}

describe("a custom init with a harness, under names that no catalogue knows", () => {
  let guest;
  const since = (name) => diff(guest.path("again.capture.json"), guest.path(`${name}.capture.json`));
  beforeAll(async () => {
    const disks = [{ serial: "tools", file: filledDisk("thinker", { ponder: programWith("/v1/messages") }) }];
    guest = await boot("layouts", { words: "LAB_SEALED=1 -- --listen-vsock-port 2024", disks });
  });
  for (const name of ["sealed", "resident", "launched"]) itIsObserved(() => guest, name);

  it("finds the operator's vsock listener and the harness's mount", () => {
    const { roles, facts } = guest.json("sealed.report.json");
    expect(roles.operators).toMatchObject([{ name: "boxkeeper", pid: 1, listeners: ["vsock:2024"] }]);
    expect(facts.sockets[0].isHint).toBeUndefined();
    expect(roles.harnesses).toMatchObject([{ name: "ponder", readOnlyMount: "/opt/thinker" }]);
    expect(roles.pid1.dumpable).toBe("unknown");
  });

  it("does not take its launcher, or a copy of itself, for a harness", () => {
    const { roles, sources } = guest.json("launched.report.json");
    expect(sources.programs.lines.join("\n")).toContain("via=runner");
    expect(sources.programs.lines.join("\n")).toContain("path=/tmp/renamed.cjs status=self");
    expect(roles.harnesses).toEqual([]);
  });

  it("writes the same Markdown live as from the capture", () => {
    expect(guestscope(["report", guest.path("again.capture.json"), "--format", "md"]).out).toBe(
      guest.text("sealed.md"),
    );
  });

  it("passes its generated policy, and does not differ from itself", () => {
    expect(guest.text("policy.yaml")).toMatch(
      /sealed-operator[\s\S]*\/opt\/thinker[\s\S]*CAP_SYS_RESOURCE[\s\S]*vsock:2024/,
    );
    expect(guest.text("holds.code")).toBe("0\n");
    expect(since("sealed")).toMatchObject({ code: 0, changes: [], boot: { status: "same" } });
  });

  it("fails the policy, and differs, once a capability is restored", () => {
    expect(guest.text("capability.code")).toBe("1\n");
    expect(guest.text("capability.out")).toMatch(/VIOLATED: droppedCapabilities/);
    expect(since("capability")).toMatchObject({
      code: 1,
      changes: [{ aspect: "dropped capability", subject: "CAP_SYS_RESOURCE", kind: "removed" }],
    });
  });

  it("fails the policy, and differs, once the operator's disk is writable", () => {
    expect(guest.text("remounted.code")).toBe("1\n");
    expect(guest.text("remounted.out")).toMatch(/VIOLATED: readOnlyMounts/);
    const { code, changes } = since("remounted");
    expect(code).toBe(1);
    expect(changes).toContainEqual({
      aspect: "mount",
      subject: "/opt/thinker",
      kind: "changed",
      before: "ext4 read-only",
      after: "ext4 writable",
    });
    expect(changes).toContainEqual(
      expect.objectContaining({ aspect: "finding", subject: "writable-harness", kind: "added" }),
    );
  });
});

it("tells of two boots with a kept disk and a new token just that", async () => {
  const disks = [{ serial: "data", file: filledDisk("kept", {}) }];
  const first = await boot("kept-disk", { name: "first-boot", disks });
  const second = await boot("kept-disk", { name: "second-boot", disks });
  const result = diff(first.path("capture.json"), second.path("capture.json"));
  expect(result).toMatchObject({
    code: 0,
    changes: [],
    boot: { status: "new" },
    credentials: [{ path: "/root/.aws/credentials", status: "rotated" }],
  });
  const fates = Object.fromEntries(result.disks.map(({ name, status }) => [name, status]));
  expect(fates).toMatchObject({ vda: "replaced", vdd: "survived" });
});
