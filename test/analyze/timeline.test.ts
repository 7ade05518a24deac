import { expect, it } from "vitest";
import { checkBox } from "../../src/audit/check.ts";
import { analysisOf, reportOn, row } from "../support/fixtures.ts";

it.each([
  [
    "the log",
    { "kernel-log": (text) => `${text}\n[9.0] random: crng reseeded due to virtual machine fork` },
    "Restored from a snapshot at least once",
  ],
  [
    "the clock",
    { "boot-time": "btime 1800003600", "boot-stamp": "path=/dev/null modified=1800000000" },
    "The clock jumped 60 min after boot, as on a restore",
  ],
])("warns that timings are the template's when %s shows a restore", (_name, changes, sign) => {
  const report = reportOn("rented", changes);
  expect(row(report, "lifecycle")).toBe(sign);
  expect(row(report, "boot")).toContain("the template's timings");
  expect(row(reportOn("rented"), "boot")).not.toContain("template");
});

it("times a container from its own start, however old its host is", () => {
  const MONTH = 30 * 86_400;
  const later = {
    processes: (text) => text.replace(/start=(\d+)/g, (_, ticks) => `start=${Number(ticks) + MONTH * 100}`),
    uptime: (text) => `${Number.parseFloat(text) + MONTH} 0`,
  };
  expect(row(reportOn("muse", later), "guest")).toBe(row(reportOn("muse"), "guest"));
  expect(row(reportOn("muse"), "boot")).toContain(`after its kernel; ${row(reportOn("muse", later), "boot")}`);
  expect(row(reportOn("muse", later), "boot")).toMatch(/^[\d.]+ s from the container's start to the harness/);
  const statusOf = (name, bootSeconds) => checkBox(analysisOf(name, later), { expect: { bootSeconds } }).status;
  expect([statusOf("muse", 120), statusOf("muse", 1), statusOf("runc", 30)]).toEqual(["holds", "violated", "unknown"]);
});
