import { describe, expect, it } from "vitest";
import { runCheck, runDiff } from "../support/audit.ts";
import { ROOT_MOUNT, savedMounts } from "../support/trees.ts";

describe("two mounts whose paths are masked alike", () => {
  const table = (mode) =>
    savedMounts(
      ROOT_MOUNT,
      `30 20 254:16 / /opt/k8sagent01 ${mode} - ext4 /dev/vdb ${mode}`,
      "31 20 254:32 / /opt/k8scache01 rw - ext4 /dev/vdc rw",
    );

  it("leave a policy on one of them unknown, unless both are writable", () => {
    const policy = { readOnlyMounts: ["/opt/k8sagent01"] };
    expect(table("ro")).not.toContain("k8sagent01");
    expect([runCheck(table("ro"), policy).code, runCheck(table("rw"), policy).code]).toEqual([3, 1]);
  });

  it("still show in diff when one turns writable", () => {
    const run = runDiff(table("ro"), table("rw"));
    expect(run.code).toBe(1);
    expect(run.json().changes).toEqual([expect.objectContaining({ kind: "changed", subject: "/opt/<redacted>" })]);
  });
});
