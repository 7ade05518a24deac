import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, it } from "vitest";
import { analyze, readCapture, render } from "../src/api.ts";
import { guestscope, tree } from "./support/cli.ts";
import { verdictIds } from "./support/fixtures.ts";
import { fieldsOf, interfaceOf, storedCaptures } from "./support/release.ts";

/** The entries of the lists in `promised` that `given` lacks. */
function missingFrom(given, promised, path = "") {
  if (Array.isArray(promised))
    return promised.filter((item) => !given?.includes(item)).map((item) => `${path} ${item}`);
  return Object.entries(promised).flatMap(([key, inner]) => missingFrom(given?.[key], inner, `${path}/${key}`));
}

it("notices a lost field and a changed type, and allows a new field, value or row", () => {
  const promised = fieldsOf([{ a: { b: 1 }, rows: [{ id: "x" }] }]);
  expect(missingFrom(fieldsOf([{ a: {}, rows: [{ id: 1 }] }]), promised)).toEqual([
    " .a.b number",
    " .rows[].id string",
  ]);
  expect(missingFrom(fieldsOf([{ a: { b: 2, c: 3 }, rows: [{ id: "y" }, { id: "z" }] }]), promised)).toEqual([]);
});

describe.each(readdirSync("fixtures/released"))("a program written against %s", (release) => {
  const pathOf = (name) => resolve(`fixtures/released/${release}/${name}`);
  const readJson = (name) => JSON.parse(readFileSync(pathOf(name), "utf8"));
  const stored = storedCaptures(release);
  const reportOn = (capture) => analyze(readCapture(JSON.stringify(capture)));

  it("finds every flag, export, id and JSON field", () => {
    expect(missingFrom(interfaceOf(".", release), readJson("interface.json"))).toEqual([]);
  });

  it("can open its stored captures whole, apart from the kernel builder's address", () => {
    for (const { capture } of stored) {
      const text = JSON.stringify(capture);
      expect(readCapture(text)).toEqual(JSON.parse(text.replace("debian-kernel@lists.debian.org", "<redacted>")));
    }
  });

  it("can still validate reports and captures with the schemas that it has", () => {
    const saved = guestscope(["--root", tree({ "etc/hostname": "box" }), "--save", "-"]).json();
    const reports = stored.map(({ capture }) => JSON.parse(render(reportOn(capture), "json")));
    for (const [name, values] of Object.entries({ report: reports, capture: [saved] })) {
      const validate = new Ajv({ strict: false }).compile(readJson(`${name}.schema.json`));
      for (const value of values) expect(validate(value) || validate.errors).toBe(true);
    }
  });

  it("gets the exit codes that the manual gives", () => {
    const cwd = tree({
      ...Object.fromEntries(stored.map(({ name, capture }) => [name, JSON.stringify(capture)])),
      unreadable: "Dear all,",
      qemu: "expect: { vmm: qemu }",
      xen: "expect: { vmm: xen }",
      issuer: "expect: { tlsIssuer: Nobody }",
    });
    const codes = {
      "report podman": 0,
      "report unreadable": 2,
      "check podman --policy qemu": 0,
      "check podman --policy xen": 1,
      "check podman unreadable --policy qemu": 2,
      "check podman --policy issuer": 3,
      "diff podman podman": 0,
      "diff podman muse": 1,
      "compare podman muse": 0,
      "compare podman unreadable": 2,
    };
    const got = Object.keys(codes).map((line) => [line, guestscope(line.split(" "), { cwd }).code]);
    expect(Object.fromEntries(got)).toEqual(codes);
  });

  // After a correction, `npx vitest run released -u` writes the file again, and the commit shows what changed.
  it("gets the same verdicts on its stored captures", async () => {
    const lines = stored.map(
      ({ name, capture }) =>
        `${name}: ${Object.values(verdictIds(reportOn(capture)))
          .flat()
          .join(" ")}\n`,
    );
    expect(existsSync(pathOf("verdicts.txt"))).toBe(true);
    await expect(lines.join("")).toMatchFileSnapshot(pathOf("verdicts.txt"));
  });
});
