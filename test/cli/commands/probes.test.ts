import { expect, it } from "vitest";
import { guestscope } from "../../support/cli.ts";

it("lists what a scan reads, and why", () => {
  const { sources } = guestscope(["probes", "--format", "json"]).json();
  expect(sources.find(({ id }) => id === "markers").reads).toContain("/.e2b");
  expect(guestscope(["probes"]).out).toMatch(/cmdline\s+Reads: \/proc\/cmdline\s+Why: The boot line/);
});
