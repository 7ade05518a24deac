import { describe, expect, it } from "vitest";
import { runDiff } from "../support/audit.ts";
import { file, guestscope } from "../support/cli.ts";
import { capturedText, withStatus } from "../support/fixtures.ts";

describe("diff and compare", () => {
  const withVault = (...paths) => {
    const capture = JSON.parse(capturedText("q35-root"));
    capture.sources.vault = paths.length ? { status: "denied", partial: true } : { status: "absent" };
    capture.sources["refused-paths"] = {
      status: "ok",
      lines: paths.map((path) => `source=vault path=${path} status=denied`),
    };
    return JSON.stringify(capture);
  };

  it("see one more folder close, and say what was closed in both", () => {
    expect(runDiff(withVault("/root"), withVault("/root")).json()).toMatchObject({
      changes: [],
      uncompared: ["vault"],
    });
    expect(runDiff(withVault("/root"), withVault("/root", "/home/b")).json().changes).toMatchObject([
      { subject: "vault", kind: "no-longer-visible" },
    ]);
  });

  it.each([
    ["kernel-log", "denied"],
    ["dmi", "masked"],
  ])("agree that a box whose %s is %s is another", (id, status) => {
    const inputs = [capturedText("microvm-root"), withStatus(capturedText("microvm-root"), status, id)];
    const { changes } = runDiff(...inputs).json();
    const { groups } = guestscope(["compare", ...inputs.map((input) => file(input)), "--format", "json"]).json();
    expect(changes).toContainEqual(expect.objectContaining({ subject: id, kind: "no-longer-visible" }));
    expect(groups.map(({ differences }) => differences)).toEqual([[], changes]);
  });

  it("call a container removed only if its own signs could have been seen", () => {
    const kindAgainst = (after) =>
      runDiff(capturedText("nspawn"), after)
        .json()
        .changes.find(({ subject }) => subject === "systemd-nspawn").kind;
    expect(kindAgainst(withStatus(capturedText("q35-root"), "skipped", "cgroup"))).toBe("removed");
    expect(
      kindAgainst(withStatus(capturedText("q35-root"), "denied", "container-name", "namespaces", "processes")),
    ).toBe("no-longer-visible");
  });
});
