import { expect, it } from "vitest";
import { analyzeCapture } from "../../src/analyze/analyze.ts";
import { analyze } from "../../src/api.ts";
import { diffBoxes } from "../../src/audit/diff.ts";
import { CATALOGUE, row } from "./fixtures.ts";

/** What is done to one VM in turn, and how often it has then been restored. */
export const LOOKS = { cold: 0, pause: 0, restore: 1, "first-clone": 2, "second-clone": 2 };

const PAIRS = [
  ["cold", "pause", "same"],
  ["pause", "restore", "restored"],
  ["cold", "second-clone", "restored"],
  ["restore", "first-clone", "restored"],
  ["first-clone", "second-clone", "unknown"],
  ["second-clone", "first-clone", "unknown"],
];

/** The right answers for a VM that counts its restores. `captureAt` gives the capture of a look. */
export function itTellsRestores(captureAt) {
  it.each(Object.entries(LOOKS))("counts the restores at %s as %i", (look, restores) => {
    const report = analyze(captureAt(look));
    expect(report.facts.boot.restores).toBe(restores);
    expect(row(report, "lifecycle")).toBe(restores ? "Restored from a snapshot" : "A cold boot");
    expect(/before the snapshot|^Not seen/.test(row(report, "boot"))).toBe(
      restores > 0 || !report.facts.boot.initSeconds,
    );
  });

  it.each(PAIRS)("says of %s and %s: %s", (before, after, status) => {
    const [a, b] = [before, after].map((look) => analyzeCapture(captureAt(look), CATALOGUE));
    expect(diffBoxes(a, b).boot.status).toBe(status);
  });
}
