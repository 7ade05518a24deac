import { expect, it } from "vitest";
import { readSignatures } from "../../src/api.ts";
import { file, guestscope } from "../support/cli.ts";
import { SIGNATURE_TEXT } from "../support/samples.ts";

const lineOf = (text) => SIGNATURE_TEXT.slice(0, SIGNATURE_TEXT.indexOf(text)).split("\n").length;

it.each([
  ["CRLF and a BOM", `\ufeff${SIGNATURE_TEXT.replaceAll("\n", "\r\n")}`],
  [
    "other letter case",
    SIGNATURE_TEXT.replace("kind: platform", "Kind: Platform").replace("weight: strong", "WEIGHT: Strong"),
  ],
  ["a lone pattern", SIGNATURE_TEXT.replace("[/opt/acme]", "/opt/acme")],
  ["a Markdown fence", ["```yaml", SIGNATURE_TEXT, "```"].join("\n")],
  ["document marks", `---\n${SIGNATURE_TEXT}---\n# nothing more\n`],
])("a signature file with %s means the same", (_name, text) =>
  expect(readSignatures(text)).toEqual(readSignatures(SIGNATURE_TEXT)),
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
  const path = file(SIGNATURE_TEXT.replace(right, wrong), "acme.yaml");
  expect(guestscope(["probes", "--signatures", path])).toMatchObject({
    code: 2,
    out: "",
    err: `guestscope: ${path}:${lineOf(right)}: ${message}\n`,
  });
});
