import { describe, expect, it } from "vitest";
import { withClosedPaths } from "../support/cli.ts";
import { rowOf } from "../support/fixtures.ts";

describe("a closed folder", () => {
  const box = {
    "memory/.git/": "",
    "memory/a.md": "a note",
    "usr/local/share/ca-certificates/gateway.crt": "",
    "run/.containerenv": "",
    "proc/cmdline": "quiet\n",
  };
  const reportWith = (...closed) => withClosedPaths(box, closed, ["--format", "json"]).json();

  it("makes a vault denied, and the report does not say that there is none", () => {
    expect(reportWith().sources.vault.status).toBe("ok");
    const report = reportWith("memory");
    expect(report.sources.vault.status).toBe("denied");
    expect(rowOf(report, "memory")).toMatchObject({
      basis: "unobservable",
      text: expect.stringMatching(/^Not known in \/memory/),
    });
  });

  it("makes the markers in it unseen, and is named", () => {
    const { sources } = reportWith("run");
    expect(sources.markers).toMatchObject({ status: "ok", partial: true, lines: ["/memory/.git"] });
    expect(sources["refused-paths"].lines).toContain("source=markers path=/run status=denied");
  });

  it("makes the added certificates denied, not none", () => {
    expect(reportWith("usr/local/share/ca-certificates").sources.trust.status).toBe("denied");
  });
});
