import { expect, it } from "vitest";
import { analyze, readCapture } from "../../../src/api.ts";
import { capturedText, reportOn, rowOf, told } from "../../support/fixtures.ts";
import { savedTree } from "../../support/trees.ts";

it("does not say that a box has no address or route when only the files that list them are missing", () => {
  const report = analyze(readCapture(savedTree({ "proc/net/dev": "  eth0: 1 2\n", "proc/cmdline": "quiet\n" })));
  expect(report.sources.addresses.status).toBe("absent");
  expect(report.rows.map(({ text }) => text).join("\n")).not.toMatch(/no address|no default/i);
  expect(rowOf(analyze(readCapture(capturedText("gvisor"))), "inbound").basis).toBe("unobservable");
});

it("does not call a box unreachable when only some of its addresses were shown", () => {
  const shown = "$ ip addr show docker0\n3: docker0: <UP> mtu 1500\n    inet 172.17.0.1/16 scope global docker0";
  expect(told(reportOn({ transcript: shown }))).toMatch(/172\.17\.0\.1.*may have other addresses\.\n/);
});
