import { linkSync, openSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { expectRefusal, file, guestscope, tree } from "../support/cli.ts";
import { CAPTURE_PATH, CAPTURE_TEXT, POLICY_PATH } from "../support/samples.ts";

describe("--output", () => {
  it("takes its format from the file's ending, and leaves nothing else behind", () => {
    const directory = tree();
    expect(guestscope(["report", CAPTURE_PATH, "--output", join(directory, "box.html")])).toMatchObject({
      code: 0,
      out: "",
    });
    expect(readFileSync(join(directory, "box.html"), "utf8")).toMatch(/^<!doctype html>/);
    expect(readdirSync(directory)).toEqual(["box.html"]);
  });

  it.each([[["scan"]], [["check", "--policy", POLICY_PATH]]])(
    "is the only place for %j's report with --save -",
    (args) => {
      const [root, report] = [tree({ "etc/hostname": "box" }), join(tree(), "report")];
      const saving = [...args, "--root", root, "--save", "-", "--format", "json"];
      expect(guestscope(saving).json().format).toBe("guestscope-capture");
      expect(guestscope([...saving, "--output", report]).json().format).toBe("guestscope-capture");
      expect(JSON.parse(readFileSync(report, "utf8")).schemaVersion).toBe(1);
    },
  );

  it("is refused before any work if it cannot be written, or would overwrite the input", () => {
    const [directory, input] = [tree(), file(CAPTURE_TEXT)];
    expectRefusal(
      guestscope(["--root", tree(), "--save", join(directory, "c.json"), "--output", join(directory, "no/r")]),
      /cannot write .*no such file/,
    );
    expectRefusal(guestscope(["report", input, "--output", directory]), /it is a directory/);
    expectRefusal(guestscope(["report", input, "--output", input]), /already an input/);
    expect([readdirSync(directory), readFileSync(input, "utf8")]).toEqual([[], CAPTURE_TEXT]);
  });

  it.each([
    ["a link to its folder", ".", "link/new"],
    ["a link that leads nowhere yet", "new", "link"],
  ])("does not overwrite a new capture through %s", (_name, target, output) => {
    const directory = tree();
    symlinkSync(target, join(directory, "link"));
    const outputs = ["--save", join(directory, "new"), "--output", join(directory, output)];
    expectRefusal(guestscope(["report", CAPTURE_PATH, ...outputs]), /already an input or output/);
    expect(readdirSync(directory)).toEqual(["link"]);
  });

  it.each([
    ["standard input", (input) => ["report", "-", "-o", input]],
    ["standard input, by --save", (input) => ["report", "-", "--save", input]],
    ["/dev/stdin", (input) => ["report", "/dev/stdin", "-o", input]],
    ["one side of a diff", (input) => ["diff", CAPTURE_PATH, "-", "-o", input]],
    ["a hard link", (input) => ["report", input, "-o", `${input}.link`]],
    ["the file that standard output appends to", (input) => ["report", input], true],
  ])("does not overwrite an input that is %s", (_name, argsFor, isAppended) => {
    const input = file(CAPTURE_TEXT);
    linkSync(input, `${input}.link`);
    const stdio = [openSync(input, "r"), isAppended ? openSync(input, "a") : "pipe", "pipe"];
    expect(guestscope(argsFor(input), { stdio })).toMatchObject({
      code: 2,
      err: expect.stringMatching(/already an input/),
    });
    expect(readFileSync(input, "utf8")).toBe(CAPTURE_TEXT);
  });
});
