import { describe, expect, it } from "vitest";
import { runCheck } from "../../support/audit.ts";
import { ROOT_MOUNT, savedMounts } from "../../support/trees.ts";

describe("check", () => {
  it("sees that a later mount above a read-only one hides it", () => {
    const harness = "30 20 254:16 / /opt/harness ro - ext4 /dev/vdb ro";
    const policy = { readOnlyMounts: ["/opt/harness"] };
    expect(runCheck(savedMounts(ROOT_MOUNT, harness, "31 20 0:40 / /opt rw - tmpfs tmpfs rw"), policy).code).toBe(1);
    const again = [
      "29 20 0:39 / /opt rw - tmpfs tmpfs rw",
      harness.replace("30 20", "30 29"),
      "31 29 0:40 / /opt rw - tmpfs tmpfs rw",
    ];
    for (const lines of [again, again.toReversed(), ["31 30 0:40 / /opt/harness rw - tmpfs tmpfs rw", harness]]) {
      expect(runCheck(savedMounts(ROOT_MOUNT, ...lines), policy).code).toBe(1);
      expect(runCheck(["$ cat /proc/self/mountinfo", ROOT_MOUNT, ...lines].join("\n"), policy).code).toBe(1);
    }
    const printed = [
      "/dev/vda on / type ext4 (rw)",
      "tmpfs on /opt type tmpfs (rw)",
      "/dev/vdb on /opt/harness type ext4 (ro)",
    ];
    expect(runCheck(["$ mount", ...printed].join("\n"), policy).code).toBe(0);
    expect(runCheck(["$ mount", ...printed, printed[1]].join("\n"), policy).code).toBe(3);
    // The table is in no fixed order, so only the parent tells.
    const onTop = harness.replace("30 20", "30 31");
    expect(runCheck(savedMounts(ROOT_MOUNT, onTop, "31 20 0:40 / /opt rw - tmpfs tmpfs rw"), policy).code).toBe(0);
  });
});
