import { expect, it } from "vitest";
import { checkBox } from "../../src/audit/check.ts";
import { analysisOf, reportOn, row, told } from "../support/fixtures.ts";

it.each([
  [
    "the log",
    { "kernel-log": (text) => `${text}\n[9.0] random: crng reseeded due to virtual machine fork` },
    "restored at least once from a snapshot",
  ],
  [
    "the clock",
    { "boot-time": "btime 1800003600", "boot-stamp": "path=/dev/null modified=1800000000" },
    "The clock jumped by 60 min after boot. Either it was set, or the box was restored",
  ],
])("warns that timings are the template's when %s shows a restore", (_name, changes, sign) => {
  const report = reportOn("rented", changes);
  expect(told(report)).toContain(sign);
  expect(row(report, "boot")).toMatch(/before (the|a) snapshot/);
  expect(row(reportOn("rented"), "boot")).not.toContain("snapshot");
});

it("times a container from its own start, however old its host is", () => {
  const MONTH = 30 * 86_400;
  const later = {
    processes: (text) => text.replace(/start=(\d+)/g, (_, ticks) => `start=${Number(ticks) + MONTH * 100}`),
    uptime: (text) => `${Number.parseFloat(text) + MONTH} 0`,
  };
  expect(row(reportOn("muse", later), "boot")).toBe(row(reportOn("muse"), "boot"));
  expect(told(reportOn("muse"))).toMatch(/The container started [\d.]+ s after the kernel/);
  expect(told(reportOn("muse", later))).not.toMatch(/The container started|\d days/);
  const statusOf = (name, bootSeconds) => checkBox(analysisOf(name, later), { expect: { bootSeconds } }).status;
  expect([statusOf("muse", 120), statusOf("muse", 1), statusOf("runc", 30)]).toEqual(["holds", "violated", "unknown"]);
});

it("says only that the clock was set, where no restore was counted", () => {
  const stepped = { "boot-time": (text) => text.replace(/\d+/, (seconds) => Number(seconds) + 3600) };
  const report = reportOn("lifecycle-cold", stepped);
  expect(told(report)).toMatch(/booted cold.*The clock jumped by .* so it was set/);
  expect(told(report)).not.toContain("before the snapshot");
  expect(row(report, "lifecycle")).toBe("A cold boot");
  expect(checkBox(analysisOf("lifecycle-cold", stepped), { expect: { bootSeconds: 600 } }).status).toBe("holds");
});
