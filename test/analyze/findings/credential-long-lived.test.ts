import { describe, expect, it } from "vitest";
import { reportOn } from "../../support/fixtures.ts";

describe("a credential is classed by its form", () => {
  it("and one of no known form is not taken to be short-lived", () => {
    const { uncheckedFindings } = reportOn("rented", {
      credentials: "path=/root/.netrc readable=yes lifetime=unknown",
    });
    expect(uncheckedFindings).toContainEqual({ id: "credential-long-lived", severity: "high" });
  });
});
