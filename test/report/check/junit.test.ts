import { describe, expect, it } from "vitest";
import { junitStream } from "../../../src/report/check/junit.ts";
import { checkIn, expectUnique, repository } from "../../support/sarif.ts";

const cwd = repository();

describe("JUnit", () => {
  const { out } = checkIn(cwd, "junit", ["fleet", "fleet/a.json"]);

  it("gives no two cases the same class and name", () => {
    const cases = out.match(/<testcase classname="[^"]*" name="[^"]*"/g);
    expect(cases).toContain('<testcase classname="fleet/a.json #2" name="vmm: xen"');
    expectUnique(cases);
  });

  it("says in the body what was found, and the remedy", () => {
    expect(out).toMatch(/name="maxSeverity: credential-readable[^>]*><skipped [^>]*>[^<]*\nRemedy: Keep it outside/);
    expect(out).toMatch(/<error type="unreadable"[^>]*>fleet\/d.txt: nothing in it was recognised/);
  });

  it("has the subject in the name and the body", () => {
    const result = { expectation: "maxSeverity", expected: "x", status: "violated", detail: "y", finding: "f" };
    const suite = junitStream().box({ input: "a", status: "violated", results: [{ ...result, subject: "/<k>" }] });
    expect(suite).toMatch(/name="maxSeverity: f \(\/&#60;k&#62;\)".*\nSubject: \/&#60;k&#62;<\/failure>/s);
  });
});
