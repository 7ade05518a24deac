import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { getCollector, readSignatures } from "../src/api.ts";
import { file, guestscope, tree } from "./support/cli.ts";
import { verdictIds } from "./support/fixtures.ts";

const SAMPLE = "fixtures/formats/signature-v1.yaml";
const ACME = readFileSync(SAMPLE, "utf8");
const lineOf = (text) => ACME.slice(0, ACME.indexOf(text)).split("\n").length;

describe("a vendor's own platform takes one file", () => {
  it("in a scan, whose markers and credentials follow from it", () => {
    const root = tree({ "opt/acme/": "", "etc/hostname": "acme-7", "etc/acme/token": "planted" });
    const report = guestscope(["--root", root, "--signatures", SAMPLE, "--format", "json"]).json();
    expect(verdictIds(report)).toMatchObject({ platforms: ["acme/high"], vmm: "firecracker/medium" });
    expect(report.facts.credentialFiles).toMatchObject([{ path: "/etc/acme/token" }]);
    expect(guestscope(["--root", root, "--format", "json"]).json().verdict.platforms).toEqual([]);
  });

  it("in a transcript, in the collector and in explain", () => {
    const run = guestscope(["report", "-", "--signatures", SAMPLE], { input: "$ ls /opt\nacme" });
    expect(run.out).toMatch(/Platform +acme +medium/);
    expect(getCollector({ signatures: readSignatures(ACME) })).toContain("/opt/acme");
    expect(guestscope(["explain", "acme/files", "--signatures", SAMPLE]).out).toContain("path has /opt/acme");
  });
});

it.each([
  ["CRLF and a BOM", `\ufeff${ACME.replaceAll("\n", "\r\n")}`],
  ["other letter case", ACME.replace("kind: platform", "Kind: Platform").replace("weight: strong", "WEIGHT: Strong")],
  ["a lone pattern", ACME.replace("[/opt/acme]", "/opt/acme")],
  ["a Markdown fence", ["```yaml", ACME, "```"].join("\n")],
  ["document marks", `---\n${ACME}---\n# nothing more\n`],
])("a signature file with %s means the same", (_name, text) =>
  expect(readSignatures(text)).toEqual(readSignatures(ACME)),
);

it.each([
  ["field: path", "feild: path", 'unknown key "feild"; did you mean "field"?'],
  ["weight: strong", "weight: strnog", 'signals.0.weight cannot be "strnog"; did you mean "strong"?'],
  ["vmm: firecracker", "vmm: firecraker", 'unknown vmm "firecraker"; did you mean "firecracker"?'],
  ["id: acme", "id: unknown", 'the id "unknown" is already taken'],
  ["[/opt/acme]", '["/opt/$(reboot)"]', "a path must be absolute, with no spaces or shell characters"],
  ['["acme-*"]', "*acme", "a value that starts with * must be in quotes"],
  ["name: Acme Sandbox", 'name: !!js/function "f"', "Unresolved tag: tag:yaml.org,2002:js/function"],
  ["date: 2026-12", "date: lately", "date must be a month, as in 2026-09"],
])("%s written as %s gets its file, line and cause", (right, wrong, message) => {
  const path = file(ACME.replace(right, wrong), "acme.yaml");
  expect(guestscope(["probes", "--signatures", path])).toMatchObject({
    code: 2,
    out: "",
    err: `guestscope: ${path}:${lineOf(right)}: ${message}\n`,
  });
});

it.each([
  [
    "an alias bomb",
    `a: &a [x,x,x,x,x,x,x,x]\n${[..."bcdefghij"].map((key, i) => `${key}: &${key} [${`*${"abcdefghij"[i]},`.repeat(9)}]`).join("\n")}`,
    /alias count/,
  ],
  ["a loop", "kind: vmm\na: &a [*a]", /nested deeper/],
  ["deep brackets", "[".repeat(100_000), /nested deeper/],
  ["deep indentation", Array.from({ length: 600 }, (_, i) => `${" ".repeat(i)}a:`).join("\n"), /nested deeper/],
  ["too much", "#".repeat(300_000), /larger than the limit/],
])("%s cannot hang it", (_name, text, message) => expect(() => readSignatures(text)).toThrow(message));

it("keeps a pattern inert in the collector", () => {
  const signatures = readSignatures(
    ACME.replace("field: hostname", "field: log").replace('["acme-*"]', `['x''; reboot; "\\ $(y)']`),
  );
  const script = getCollector({ signatures });
  expect(script).toContain("x\\047;");
  expect(script.match(/'/g)).toHaveLength(2);
});

it("lets a user's entry replace a built-in one, and says so", () => {
  const own = file(
    readFileSync("fixtures/formats/signature-v1.yaml", "utf8").replace(/^id: .*/m, "id: e2b\nreplaceable: true"),
  );
  const run = guestscope(["report", "--example", "instinct", "--signatures", own, "--format", "json"]);
  expect(run.err).toBe('guestscope: your signature "e2b" replaces the built-in one\n');
  expect(run.json().verdict.platforms.map(({ id }) => id)).toEqual(["instinct"]);
});
