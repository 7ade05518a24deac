import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { expectRefusal, guestscope, tree } from "../support/cli.ts";
import { CAPTURE_PATH, POLICY_PATH } from "../support/samples.ts";
import { repository } from "../support/sarif.ts";

const cwd = repository();

describe("the ending of --output", () => {
  const box = join(cwd, "fleet/a.json");
  const check = ["check", box, "--policy", join(cwd, "policies/my box.yaml")];
  const EVERY = [".md", ".json", ".html", ".xml", ".sarif"];
  const OF_CHECK = [".xml", ".SARIF"];

  it.each([
    ["scan", ["scan", "--root", tree({ "etc/hostname": "box" })], OF_CHECK],
    ["report", ["report", box], OF_CHECK],
    ["compare", ["compare", box, box], OF_CHECK],
    ["diff", ["diff", box, box], OF_CHECK],
    ["probes", ["probes"], OF_CHECK],
    ["explain", ["explain", "vsock"], OF_CHECK],
    ["check", check, [".html"]],
    ["check --init", ["check", box, "--init"], EVERY],
    ["collector", ["collector"], [".json", ".sarif"]],
    ["report --draft-signature", ["report", box, "--draft-signature"], [".md", ".xml"]],
  ])("is an error where %s lacks the format", (_name, args, endings) => {
    const folder = tree();
    for (const ending of endings)
      expect(guestscope([...args, "--output", join(folder, `out${ending}`)])).toMatchObject({
        code: 2,
        err: expect.stringMatching(/^guestscope: a file ending in \.\w+ asks for \w+, .*\n$/),
      });
    expect(readdirSync(folder)).toEqual([]);
  });

  it("chooses SARIF, unless --format says otherwise", () => {
    const [sarif, json] = ["a.sarif", "b.sarif"].map((name) => join(tree(), name));
    guestscope([...check, "--output", sarif]);
    guestscope([...check, "--output", json, "--format", "json"]);
    expect([sarif, json].map((path) => JSON.parse(readFileSync(path, "utf8")))).toMatchObject([
      { version: "2.1.0" },
      { schemaVersion: 1 },
    ]);
  });
});

describe("--output", () => {
  it("refuses an ending that asks for a format that the command lacks", () => {
    const directory = tree();
    const run = guestscope(["check", CAPTURE_PATH, "--policy", POLICY_PATH, "--output", join(directory, "r.html")]);
    expectRefusal(run, /ending in .html asks for html, which this command lacks/);
    expect(readdirSync(directory)).toEqual([]);
  });
});
