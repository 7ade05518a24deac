import { describe, expect, it } from "vitest";
import { isRuledOut } from "../../support/findings.ts";

describe("what is cut or missing", () => {
  it("a boot line", () => {
    expect(isRuledOut("secret-on-boot-line", { "proc/cmdline": "quiet\n" })).toBe(true);
    expect(isRuledOut("secret-on-boot-line", { "proc/version": "Linux version 6.1.0\n" })).toBe(false);
  });
});
