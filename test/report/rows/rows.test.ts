import { describe, expect, it } from "vitest";
import { render } from "../../../src/api.ts";
import { reportOn, row } from "../../support/fixtures.ts";

describe("a row claims no more than was seen", () => {
  it("of a box without a full view", () => {
    const report = reportOn("podman");
    expect(report.verdict.layout.traits.fullView.value).toBe("no");
    expect(row(report, "model")).toBe("None seen from the box");
    expect(row(report, "seal")).toContain("no operator in view");
  });

  it("of a platform whose markers are weak", () => {
    const weak = reportOn({ sources: { user: "uid=1000 name=daytona" } });
    expect(weak.candidates).toMatchObject([{ kind: "platform" }]);
    expect(row(weak, "fleet")).toContain("too weak to name");
    expect(row(reportOn("q35-root"), "fleet")).toContain("nothing seen points to");
  });

  it.each([
    ["nothing", "", "not mounted here: vdb"],
    ["an overlay", "at=/app type=overlay mode=rw", "not known whose: vdb"],
    ["a pool", "at=/data type=zfs source=tank mode=rw", "not known whose: vdb"],
    ["a runtime's file", "at=/etc/hosts type=ext4 dev=254:16 mode=rw", "not known whose: vdb"],
  ])("of a disk that may lie under %s", (_name, mount, words) => {
    const sources = {
      disks: "name=vda dev=254:0 ro=0\nname=vdb dev=254:16 ro=0",
      mounts: `at=/ type=ext4 source=/dev/vda dev=254:0 mode=rw\n${mount}`,
    };
    expect(row(reportOn({ sources }), "disks")).toBe(`Yours (writable): vda at /; ${words}`);
  });

  it.each(["ok", "denied"])("of whether PID 1 is dumpable, with its links %s", (links) => {
    const processes = `pid=1 ppid=0 name=init uid=0 gid=0 owner=0:0 caps=ff links=${links}`;
    const report = reportOn({ sources: { status: "Uid: 0\nCapEff: ff", processes } });
    expect(render(report, "text", { full: true }).replace(/\s+/g, " ")).toMatch(
      /It is (?:non-)?dumpable[^.]*\(inferred\)/,
    );
  });
});
