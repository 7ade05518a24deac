import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { bootOnKvm } from "../lab/kvm.ts";
import { itIsObserved } from "../lab/observation.ts";
import { CLAUDE_CODE_ROWS, claudeCodeBox, expectRows, INSTINCT_ROWS, instinctBox } from "../lab/write-up.ts";
import { describeGuest } from "./binaries.ts";

const NEEDS = ["Firecracker 1.16 or later", "Firecracker's kernel"];

describeGuest(
  "a replica of Claude Code on the web, on Firecracker",
  NEEDS,
  (firecracker, kernel) =>
    bootOnKvm("claude-code", "firecracker", {
      ...claudeCodeBox(),
      name: "claude-code-firecracker",
      binaries: { firecracker },
      kernel,
    }),
  (guest) => {
    itIsObserved(guest, "claude-code", "claude-code-firecracker");

    it("fills every row, and agrees with the catalogue", () => {
      const report = guest().json("claude-code.report.json");
      expectRows(report, { ...CLAUDE_CODE_ROWS, isolation: /Firecracker microVM.*KVM.*Firecracker 1\.16 or later/s });
      expect(report.notes).toEqual([]);
    });
  },
);

describeGuest(
  "a replica of Instinct, on Firecracker and under E2B's own envd",
  [...NEEDS, "envd"],
  (firecracker, kernel, envd) => {
    const { init, files } = instinctBox();
    return bootOnKvm("instinct", "firecracker", {
      name: "instinct-firecracker",
      binaries: { firecracker },
      kernel,
      init,
      words: "pci=off i8042.noaux i8042.nokbd random.trust_cpu=on",
      files: { ...files, envd: readFileSync(envd) },
    });
  },
  (guest) => {
    itIsObserved(guest, "instinct", "instinct-firecracker");

    it("fills every row, and has envd's own variable", () => {
      const report = guest().json("instinct.report.json");
      expectRows(report, { ...INSTINCT_ROWS, isolation: /Firecracker 1\.16 or later/ });
      expect(report.facts.environment.map(({ name }) => name)).toContain("E2B_SANDBOX");
    });
  },
);
