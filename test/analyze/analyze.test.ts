import { expect, it } from "vitest";
import { analyze } from "../../src/api.ts";
import { captureOf, fixture } from "../support/fixtures.ts";

it("remembers nothing of a capture from one analysis to the next", () => {
  const capture = captureOf(fixture("sealed"));
  const before = analyze(capture).facts.mounts.length;
  capture.sources.mounts.lines.push("at=/later type=ext4 mode=rw");
  expect(analyze(capture).facts.mounts).toHaveLength(before + 1);
});
