import { describe, expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { captureOf, fixture, withStatus } from "../support/fixtures.ts";

describe.each(["denied", "masked", "timeout"])("a veto in a source that is %s", (status) => {
  it.each([
    ["pitfall-03-baked-in-container-name", "namespaces", "docker"],
    ["trap-lambda-emulator", "markers", "aws-lambda"],
  ])("still keeps %s from a name", (name, source, id) => {
    const input = withStatus(JSON.stringify(captureOf(fixture(name))), status, source);
    const { verdict, candidates } = analyze(readCapture(input));
    expect([...verdict.containers, ...verdict.platforms]).toEqual([]);
    expect(candidates.find((candidate) => candidate.id === id).against).not.toEqual([]);
  });
});
