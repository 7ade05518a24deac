import { describe, expect, it } from "vitest";
import { boxWith, isRuledOut, itRaises, itRulesOut } from "../../support/findings.ts";
import { API_KEY } from "../../support/secrets.ts";

const bootedWith = (words) => boxWith({ "/proc/cmdline": `console=ttyS0 ${words}\n` });

itRaises("secret-on-boot-line", [
  ["a token for the kernel", bootedWith(`token=${API_KEY}`), "high", ["token"]],
  ["a token for init", bootedWith(`-- --token ${API_KEY}`), "high", ["--token"]],
]);

itRulesOut("secret-on-boot-line", [
  ["an unknown parameter that is not named like a secret", bootedWith("region=north")],
]);

describe("what is cut or missing", () => {
  it("a boot line", () => {
    expect(isRuledOut("secret-on-boot-line", { "proc/cmdline": "quiet\n" })).toBe(true);
    expect(isRuledOut("secret-on-boot-line", { "proc/version": "Linux version 6.1.0\n" })).toBe(false);
  });
});
