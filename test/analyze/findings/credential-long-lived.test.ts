import { expect, it } from "vitest";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";
import { reportOn } from "../../support/fixtures.ts";

const PATH = "/home/agent/.aws/credentials";
const withAwsKey = (prefix) => boxWith({ [PATH]: `aws_access_key_id = ${prefix}${"A".repeat(16)}\n` });

itRaises("credential-long-lived", [["a permanent AWS key", withAwsKey("AKIA"), "high", [`${PATH}:aws-access-key`]]]);

itRulesOut("credential-long-lived", [["a temporary AWS key", withAwsKey("ASIA")]]);

it("a credential of no known form is not taken to be short-lived", () => {
  const { uncheckedFindings } = reportOn("rented", {
    credentials: "path=/root/.netrc readable=yes lifetime=unknown",
  });
  expect(uncheckedFindings).toContainEqual({ id: "credential-long-lived", severity: "high" });
});
