import { describe, expect, it } from "vitest";
import { scanTree } from "../../support/trees.ts";

describe("--root", () => {
  it("opens a credential only when asked, and keeps nothing of it", () => {
    const files = { "home/me/.aws/credentials": `aws_access_key_id = AKIA${"PLANTED0".repeat(2)}` };
    expect(scanTree(files).json().facts.credentialFiles[0].lifetime).toBeUndefined();
    const inspected = scanTree(files, "--inspect-credentials");
    expect(inspected.json().facts.credentialFiles).toMatchObject([
      { path: "/home/me/.aws/credentials", lifetime: "long-lived" },
    ]);
    expect(inspected.out).not.toMatch(/PLANTED|AKIA/);
  });
});
