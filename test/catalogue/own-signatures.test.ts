import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { getCollector, readSignatures } from "../../src/api.ts";
import { file, guestscope, tree } from "../support/cli.ts";
import { verdictIds } from "../support/fixtures.ts";
import { SIGNATURE_PATH, SIGNATURE_TEXT } from "../support/samples.ts";

describe("a vendor's own platform takes one file", () => {
  it("in a scan, whose markers and credentials follow from it", () => {
    const root = tree({ "opt/acme/": "", "etc/hostname": "acme-7", "etc/acme/token": "planted" });
    const report = guestscope(["--root", root, "--signatures", SIGNATURE_PATH, "--format", "json"]).json();
    expect(verdictIds(report)).toMatchObject({ platforms: ["acme/high"], vmm: "firecracker/medium" });
    expect(report.facts.credentialFiles).toMatchObject([{ path: "/etc/acme/token" }]);
    expect(guestscope(["--root", root, "--format", "json"]).json().verdict.platforms).toEqual([]);
  });

  it("in a transcript, in the collector and in explain", () => {
    const run = guestscope(["report", "-", "--signatures", SIGNATURE_PATH], { input: "$ ls /opt\nacme" });
    expect(run.out).toMatch(/platform is probably Acme Sandbox/);
    expect(getCollector({ signatures: readSignatures(SIGNATURE_TEXT) })).toContain("/opt/acme");
    expect(guestscope(["explain", "acme/files", "--signatures", SIGNATURE_PATH]).out).toContain("path has /opt/acme");
  });
});

it("lets a user's entry replace a built-in one, and says so", () => {
  const own = file(
    readFileSync("fixtures/formats/signature-v1.yaml", "utf8").replace(/^id: .*/m, "id: e2b\nreplaceable: true"),
  );
  const run = guestscope(["report", "--example", "instinct", "--signatures", own, "--format", "json"]);
  expect(run.err).toBe('guestscope: your signature "e2b" replaces the built-in one\n');
  expect(run.json().verdict.platforms.map(({ id }) => id)).toEqual(["instinct"]);
});
