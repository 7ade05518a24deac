import { spawnSync } from "node:child_process";
import { linkSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { render } from "../src/api.ts";
import { BUNDLE, file, guestscope, tree } from "./support/cli.ts";
import { FIXTURES, reportOn } from "./support/fixtures.ts";

const POLICY = "fixtures/formats/policy-v1.yaml";
const CAPTURE = "fixtures/captured/sealed.json";
const TEXT = readFileSync(CAPTURE, "utf8");
const SMALL_HEAP = { nodeArgs: ["--max-old-space-size=256"] };

function expectRefusal({ code, out, err }, message) {
  expect([code, out]).toEqual([2, ""]);
  expect(err).toMatch(message);
  expect(err).toMatch(/^guestscope: /);
  expect(err).not.toMatch(/\n\s+at |internal error/);
}

describe("the text report", () => {
  it("fits 80 columns for every fixture, and opens with the answer", () => {
    for (const { name } of FIXTURES) {
      const lines = render(reportOn(name)).split("\n");
      expect(
        lines.filter((line) => line.length > 80),
        name,
      ).toEqual([]);
      expect(lines[0], name).toMatch(/^This is |^Nothing /);
    }
  });

  it.each([
    [{}, false],
    [{ FORCE_COLOR: "1" }, true],
    [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
  ])("with %j has colour: %s", (env, hasColour) =>
    expect(guestscope(["report", CAPTURE], { env }).out.includes("\x1b[")).toBe(hasColour),
  );
});

it("writes Markdown as the answer, a diagram and a table, and then each claim with its proof and meaning", () => {
  const markdown = guestscope(["report", CAPTURE, "--format", "md", "--title", "A *small* box"]).out;
  expect(markdown).toMatch(
    /^# A \\\*small\\\* box\n\n\*\*This is a VM on QEMU\..*\n\n```mermaid\nflowchart[^`]*```\n\n\| At a glance/,
  );
  expect(markdown).toMatch(
    /machine on QEMU\..*\n\n```console\n\$ grep .*\n.*0x554d4551\n[^`]*```\n\nThis virtio-MMIO vendor spells QEMU/,
  );
  expect(markdown.match(/^## .*/gm).slice(0, 4)).toEqual(
    ["The machine", "Who else is in it", "The disks", "The way to the model"].map((title) => `## ${title}`),
  );
});

it("fits the default text report on a screen", () => {
  expect(guestscope(["report", CAPTURE]).out.split("\n").length).toBeLessThan(30);
  expect(guestscope(["report", CAPTURE, "--full"]).out).toContain("Appendix: the signals");
});

it.each([
  ["microVM", "almost no emulated hardware"],
  ["PID 1", "the first process"],
  ["vsock", "needs no network"],
  ["firecracker", "generation-id"],
  ["firecracker/acpi-oem", "FIRECK"],
  ["control-agent", "takes commands from outside"],
  ["sealed-operator", "with a barrier"],
  ["writable-harness", "Remedy:"],
])("explains %s", (id, words) => expect(guestscope(["explain", id]).out.replace(/\s+/g, " ")).toContain(words));

it("lists what a scan reads, and why", () => {
  const { sources } = guestscope(["probes", "--format", "json"]).json();
  expect(sources.find(({ id }) => id === "markers").reads).toContain("/.e2b");
  expect(guestscope(["probes"]).out).toMatch(/cmdline +\/proc\/cmdline +The boot line/);
});

describe("--output", () => {
  it("takes its format from the file's ending, and leaves nothing else behind", () => {
    const directory = tree();
    expect(guestscope(["report", CAPTURE, "--output", join(directory, "box.html")])).toMatchObject({
      code: 0,
      out: "",
    });
    expect(readFileSync(join(directory, "box.html"), "utf8")).toMatch(/^<!doctype html>/);
    expect(readdirSync(directory)).toEqual(["box.html"]);
  });

  it("refuses an ending that asks for a format that the command lacks", () => {
    const directory = tree();
    const run = guestscope(["check", CAPTURE, "--policy", POLICY, "--output", join(directory, "r.html")]);
    expectRefusal(run, /ending in .html asks for html, which this command lacks/);
    expect(readdirSync(directory)).toEqual([]);
  });

  it.each([[["scan"]], [["check", "--policy", POLICY]]])("is the only place for %j's report with --save -", (args) => {
    const [root, report] = [tree({ "etc/hostname": "box" }), join(tree(), "report")];
    const saving = [...args, "--root", root, "--save", "-", "--format", "json"];
    expect(guestscope(saving).json().format).toBe("guestscope-capture");
    expect(guestscope([...saving, "--output", report]).json().format).toBe("guestscope-capture");
    expect(JSON.parse(readFileSync(report, "utf8")).schemaVersion).toBe(1);
  });

  it("is refused before any work if it cannot be written, or would overwrite the input", () => {
    const [directory, input] = [tree(), file(TEXT)];
    expectRefusal(
      guestscope(["--root", tree(), "--save", join(directory, "c.json"), "--output", join(directory, "no/r")]),
      /cannot write .*no such file/,
    );
    expectRefusal(guestscope(["report", input, "--output", directory]), /it is a directory/);
    expectRefusal(guestscope(["report", input, "--output", input]), /already an input/);
    expect([readdirSync(directory), readFileSync(input, "utf8")]).toEqual([[], TEXT]);
  });

  it.each([
    ["standard input", (input) => ["report", "-", "-o", input]],
    ["standard input, by --save", (input) => ["report", "-", "--save", input]],
    ["/dev/stdin", (input) => ["report", "/dev/stdin", "-o", input]],
    ["one side of a diff", (input) => ["diff", CAPTURE, "-", "-o", input]],
    ["a hard link", (input) => ["report", input, "-o", `${input}.link`]],
    ["the file that standard output appends to", (input) => ["report", input], true],
  ])("does not overwrite an input that is %s", (_name, argsFor, isAppended) => {
    const input = file(TEXT);
    linkSync(input, `${input}.link`);
    const stdio = [openSync(input, "r"), isAppended ? openSync(input, "a") : "pipe", "pipe"];
    expect(guestscope(argsFor(input), { stdio })).toMatchObject({
      code: 2,
      err: expect.stringMatching(/already an input/),
    });
    expect(readFileSync(input, "utf8")).toBe(TEXT);
  });

  it.each([
    [["--save", "--anonymize"]],
    [["--save", "--anonymise"]],
    [["-o", "--anonymize"]],
    [["--title", "--anonymize", "-f", "md"]],
    [["--output", "-fmd"]],
    [["--save", "--format=json"]],
  ])("is not named after the option that follows, in %j", (args) => {
    const cwd = tree();
    for (const command of [
      ["report", file(TEXT)],
      ["--root", tree()],
    ])
      expectRefusal(guestscope([...command, ...args], { cwd }), /needs a value, but another option follows/);
    expect(readdirSync(cwd)).toEqual([]);
  });

  it("may start with a hyphen if that is spelt out", () => {
    const cwd = tree();
    expect(guestscope(["report", file(TEXT), "--output=-box", "--title", "- a box -"], { cwd }).code).toBe(0);
    expect(readdirSync(cwd)).toEqual(["-box"]);
  });
});

it.each([
  [["report"], /takes one input/],
  [["report", "no-such-file"], /no-such-file: no such file or directory/],
  [["report", "fixtures"], /fixtures: illegal operation on a directory/],
  [["report", "--example", "mouse"], /choose claude-code, instinct or muse/],
  [["report", CAPTURE, "--format", "pdf"], /Allowed choices are text, md, json, html/],
  [["report", CAPTURE, "--fromat", "md"], /Did you mean --format/],
  [["diff", CAPTURE], /two inputs/],
  [["check", CAPTURE], /needs --policy/],
  [["explain", "firecraker"], /did you mean "firecracker"/],
  [["--root", "no-such-tree"], /no such file or directory/],
  [["--root", CAPTURE], /not a directory/],
  [["--root", "fixtures", "--inventory"], /cannot be used with/],
])("refuses %j", (args, message) => expectRefusal(guestscope(args), message));

describe("hostile input, under a 256 MB heap", () => {
  it.each([
    ["empty", " \n", /it is empty/],
    ["binary", Buffer.from(Array.from({ length: 9999 }, (_, i) => (i * 7919) % 256)), /binary data/],
    ["a capture cut short", TEXT.slice(0, 3000), /broken capture: the JSON is cut short/],
    [
      "a capture with a wrong value",
      TEXT.replace('"status": "ok"', '"status": "fine"'),
      /sources\.cmdline\.status cannot be "fine"/,
    ],
    ["a capture from the future", TEXT.replace('"version": 1', '"version": 9'), /needs a newer guestscope/],
    ["a JSON report", render(reportOn("sealed"), "json"), /it is a JSON report/],
    ["too large", "a\n".repeat(17_000_000), /limit of 32 MiB/],
    ["too long a line", "a".repeat(70_000), /line 1 is longer than the limit/],
    ["too many lines", "a\n".repeat(10_000_000), /limit of 500000 lines/],
    ["too deep", `{"a":${"[".repeat(5_000_000)}`, /nested deeper/],
    ["too wide", `{"a":[${"{},".repeat(9_000_000)}{}]}`, /more than the limit/],
  ])("%s", (_name, contents, message) => expectRefusal(guestscope(["report", file(contents)], SMALL_HEAP), message));

  it("endless", () => {
    const run = spawnSync("sh", ["-c", 'yes | "$0" --max-old-space-size=256 "$1" report -', process.execPath, BUNDLE], {
      encoding: "utf8",
    });
    expect([run.status, run.stderr]).toEqual([
      2,
      expect.stringContaining("standard input: it is larger than the limit"),
    ]);
  });

  it("but a 30 MB boot log is read", () => {
    const log = `${"[    1.000000] pci 0000:00:01.0: reg 0x10: [mem 0xfebf0000-0xfebf0fff] assigned\n".repeat(380_000)}[    2.000000] DMI: QEMU Standard PC, BIOS 1\n`;
    expect(guestscope(["report", file(log), "--format", "json"], SMALL_HEAP).json().verdict.vmm.id).toBe("qemu");
  });
});

it("keeps its exit code, and its silence, when the reader closes the pipe", () => {
  const script = '{ "$0" "$1" diff "$2" fixtures/captured/muse.json --format json; echo $? >&2; } | true';
  expect(spawnSync("sh", ["-c", script, process.execPath, BUNDLE, CAPTURE], { encoding: "utf8" }).stderr).toBe("1\n");
});
