import { expect, it } from "vitest";
import { analyzeCapture } from "../../src/analyze/analyze.ts";
import { analyze } from "../../src/api.ts";
import { newCapture } from "../../src/model/capture.ts";
import { CATALOGUE, captureOf, FIXTURES, verdictIds } from "../support/fixtures.ts";

const PART = { status: "ok", lines: ["name=a"], partial: true };
const CLOSED = {
  "refused-paths": { status: "ok", lines: ["source=dmi path=/sys/class/dmi/id/sys_vendor status=denied"] },
};
const COVERED = { mounts: { status: "ok", lines: ["at=/sys/class/dmi type=tmpfs"] } };

it.each([
  ["complete", "live", { status: "ok", lines: [] }],
  ["complete", "live", { status: "absent" }],
  ["refused", "live", { status: "denied" }],
  ["refused", "live", { status: "truncated", lines: [] }],
  ["refused", "live", PART],
  ["excerpt", "transcript", PART],
  ["excerpt", "collector", PART],
  ["refused", "collector", PART, CLOSED],
  ["refused", "collector", PART, COVERED],
  ["refused", "collector", PART, { "refused-paths": { status: "truncated", lines: [] } }],
  ["refused", "collector", { status: "skipped" }],
  ["unasked", "root", { status: "skipped" }],
  ["unasked", "transcript", undefined],
])("a source is %s in a capture of origin %s that holds %j", (level, origin, dmi, others) => {
  const { coverage } = analyzeCapture(newCapture(origin, { ...others, ...(dmi && { dmi }) }), CATALOGUE);
  expect(coverage.of("dmi").level).toBe(level);
});

it("no note changes a verdict or a finding", () => {
  const outcomeOf = (capture) => {
    const report = analyze(capture);
    return [verdictIds(report), report.findings.map(({ id }) => id), report.uncheckedFindings];
  };
  for (const capture of FIXTURES.map(captureOf)) {
    for (const note of ["A harmless remark.", undefined]) {
      const sources = Object.fromEntries(
        Object.entries(capture.sources).map(([id, source]) => [id, { ...source, note }]),
      );
      expect(outcomeOf({ ...capture, sources })).toEqual(outcomeOf(capture));
    }
  }
});
