import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { FINDING_IDS, FINDINGS } from "../../src/analyze/findings.ts";
import { ON_SHARED_KERNEL } from "../support/findings.ts";
import { analysisOf, FIXTURES, reportOn } from "../support/fixtures.ts";

describe.each(FINDING_IDS)("the finding %s", (id) => {
  it("has a test file, with a case that raises it and one that does not", () => {
    const path = `test/analyze/findings/${id}.test.ts`;
    expect(existsSync(path), `Copy a file in that folder to ${path}`).toBe(true);
    for (const helper of ["itRaises", "itRulesOut"]) expect(readFileSync(path, "utf8")).toContain(`${helper}("${id}"`);
  });

  it("has an order that no other finding has", () => {
    expect(FINDING_IDS.filter((other) => FINDINGS[other].order === FINDINGS[id].order)).toEqual([id]);
  });

  it("is named in docs/report.md", () => {
    expect(readFileSync("docs/report.md", "utf8").includes(`\`${id}\``)).toBe(true);
  });
});

describe("findings", () => {
  const severities = (report) => Object.fromEntries(report.findings.map(({ id, severity }) => [id, severity]));
  const PRIVILEGED = {
    status: "Uid: 0\nCapEff: 000001ffffffffff\nSeccomp: 0",
    "runtime-sockets": "path=/run/docker.sock mode=660 writable=yes",
  };

  it.each([
    ["in a microVM of one's own", "microvm-root", ["info", undefined, "low"]],
    ["in a container in that microVM", "runc", ["low", "low", "medium"]],
    ["under gVisor", "gvisor", ["info", undefined, "low"]],
    ["in a container on a shared kernel", ON_SHARED_KERNEL, ["high", "medium", "high"]],
  ])("weigh the same powers %s", (_name, base, expected) => {
    const found = severities(reportOn(base, PRIVILEGED));
    expect([found["dangerous-capabilities"], found["no-seccomp"], found["runtime-socket"]]).toEqual(expected);
  });

  it("cover the operator's exposure", () => {
    expect(severities(reportOn("rented"))).toMatchObject({
      "control-port-exposed": "medium",
      "inspectable-operator": "low",
      "writable-operator": "low",
    });
    expect(severities(reportOn("resident"))).toMatchObject({
      "writable-harness": "high",
      "inspectable-operator": "medium",
    });
    expect(severities(reportOn("sealed"))).not.toHaveProperty("writable-harness");
    expect(
      severities(reportOn("rented", { sockets: (text) => text.replace("00000000:1F90", "0100007F:1F90") })),
    ).not.toHaveProperty("control-port-exposed");
  });

  it("cover credentials", () => {
    const report = reportOn("sealed", {
      credentials: "path=/root/.netrc uid=0 mode=644 readable=yes lifetime=long-lived",
      environment: "X_API_KEY",
    });
    expect(severities(report)).toMatchObject({
      "credential-long-lived": "high",
      "credential-readable": "medium",
      "credential-in-environment": "low",
    });
  });
});

it("raises no finding on the seal in stock Debian or beside a real agent", () => {
  const boxes = FIXTURES.filter(({ name }) => /^(?:agent-|debian-13-|microvm-|q35-)/.test(name));
  const seal = /^(?:privileged-|open-|sudo-|unusual-|writable-service|secret-in-file)/;
  const looked = boxes.filter(({ name }) => analysisOf(name).coverage.isComplete("set-id"));
  expect(looked.length).toBeGreaterThan(15);
  const raised = looked.flatMap(({ name }) =>
    analysisOf(name).findings.raised.map(({ id, subjects }) => `${id} ${name} ${subjects}`),
  );
  expect(raised.filter((line) => seal.test(line))).toEqual([]);
});
