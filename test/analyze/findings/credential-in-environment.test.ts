import { describe, expect, it } from "vitest";
import { reportOn } from "../../support/fixtures.ts";

describe("a credential is classed by its form", () => {
  it("and Bedrock's variable counts", () => {
    expect(reportOn("rented", { environment: "AWS_BEARER_TOKEN_BEDROCK" }).facts.credentialVariables).toHaveLength(1);
  });
});
