import { describe, expect, it } from "vitest";
import { parseSpan, parseSystemdAnalyze } from "../../src/formats/systemd-analyze.ts";

describe("systemd-analyze", () => {
  it.each([
    ["1min 2.345s", 62.345],
    ["977ms", 0.977],
    ["1month 1d", 2_716_200],
    ["250us", 0.00025],
    ["0", 0],
  ])("%s", (span, seconds) => expect(parseSpan(span)).toBe(seconds));

  it.each([
    [
      "Startup finished in 1s (firmware) + 2s (loader) + 3s (kernel) + 4s (initrd) + 1min 5s (userspace) = 1min 15s",
      { totalSeconds: 75 },
    ],
    [
      "Startup finished in 2.212s (userspace) ",
      { phases: [{ name: "userspace", seconds: 2.212 }], totalSeconds: undefined },
    ],
    [
      "Startup finished in 1s (soft reboot #2) + 2s (userspace)",
      { phases: [{ name: "soft reboot #2", seconds: 1 }, { seconds: 2 }] },
    ],
    ["graphical.target reached after 1min 1s in userspace.", { target: "graphical.target", targetSeconds: 61 }],
    ["graphical.target was never reached.", { target: "graphical.target", targetSeconds: undefined }],
    [
      "Bootup is not yet finished (org.freedesktop.systemd1.Manager.FinishTimestampMonotonic=0).",
      { isStillBooting: true },
    ],
  ])("%s", (line, times) => expect(parseSystemdAnalyze([line])).toMatchObject(times));
});
