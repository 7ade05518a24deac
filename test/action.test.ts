import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { BUNDLE, file, tree } from "./support/cli.ts";
import { VENDOR_BASELINE, VENDOR_CHANGES, vendorCapture } from "./support/reach.ts";
import { repository } from "./support/sarif.ts";

const ACTION = parse(readFileSync("action.yml", "utf8"));
const STEP = ACTION.runs.steps.find(({ id }) => id === "check");
const SHELL_FLAGS = ["--noprofile", "--norc", "-eo", "pipefail", "-c"];

// Stands between the step and the program, so that no fault in the step can scan the machine that the tests run on.
const GUARDED = `const args = process.argv.slice(2);
  if (!args.includes("--") || args.at(-1) === "--") throw new Error("Only the lab may run this");
  require(${JSON.stringify(BUNDLE)});`;

/** Runs the step as a runner would, from action.yml's own `run`, `env` and defaults. */
function runStep(given, cwd = repository()) {
  const inputs = { policy: "policies/my box.yaml", program: file(GUARDED, "guarded.cjs"), ...given };
  const filled = Object.entries(STEP.env).map(([name, expression]) => {
    const [, input] = /^\$\{\{ inputs\.([\w-]+) \}\}$/.exec(expression);
    return [name, inputs[input] ?? ACTION.inputs[input].default ?? ""];
  });
  const runner = tree({ output: "", summary: "" });
  const env = {
    PATH: process.env.PATH,
    GITHUB_ACTION_PATH: resolve("."),
    GITHUB_OUTPUT: join(runner, "output"),
    GITHUB_STEP_SUMMARY: join(runner, "summary"),
    ...Object.fromEntries(filled),
  };
  const { status, stderr } = spawnSync("bash", [...SHELL_FLAGS, STEP.run], {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
  });
  const read = (folder, name) => readFileSync(resolve(folder, name), "utf8");
  return {
    code: status,
    err: stderr,
    outputs: read(runner, "output"),
    summary: read(runner, "summary"),
    read: (name) => read(cwd, name),
  };
}

it("puts no expression in a shell command", () => {
  expect(ACTION.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
});

it("fails on a violation, and leaves SARIF and a summary", () => {
  const step = runStep({ captures: "fleet/a.json\r\n\n  fleet/b.json\n" });
  expect(step).toMatchObject({ code: 1, err: "", outputs: "status=violated\nreport=guestscope.sarif\n" });
  expect(step.summary).toContain("Of 2 boxes: 0 hold, 2 violate it.");
  expect(JSON.parse(step.read("guestscope.sarif")).runs[0].results[0].ruleId).toBe("policy/vmm");
});

it("keeps waived findings out of the SARIF unless asked", () => {
  const hasWaived = (given) =>
    runStep({ captures: "fleet/a.json", ...given })
      .read("guestscope.sarif")
      .includes('"status":"waived"');
  expect([hasWaived({}), hasWaived({ "keep-waived": "true" })]).toEqual([false, true]);
});

it.each([
  ["fleet/a.json", "true", 0, "holds"],
  ["fleet/c.json", "true", 3, "unknown"],
  ["fleet/c.json", "false", 0, "unknown"],
  ["fleet", "false", 2, "error"],
])("on %s with fail-on-unknown %s, exits %i", (captures, flag, code, status) => {
  const given = { captures, policy: "p.yaml", output: "r.xml", "fail-on-unknown": flag };
  const step = runStep(given, repository({ "p.yaml": "expect: {vmm: qemu}", "r.xml": "stale" }));
  expect(step).toMatchObject({ code, outputs: `status=${status}\nreport=r.xml\n` });
  expect(step.read("r.xml")).toContain("<testsuites");
});

it("takes every input as a name, never as a command or an option", () => {
  const capture = readFileSync("fixtures/captured/sealed.json");
  const cwd = repository({ "$(touch ran) *.json": capture, "--init": capture });
  expect(runStep({ captures: "$(touch ran) *.json\n--init" }, cwd).summary).toContain("Of 2 boxes");
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

it.each([
  [{ captures: " \n" }, "captures names no file"],
  [{ policy: "" }, "policy and baseline name no file"],
  [{ output: "a\nstatus=holds" }, "one file name"],
  [{ "fail-on-unknown": "no" }, "true or false"],
  [{ program: "missing.cjs" }, "not found"],
  [{ signatures: "missing.yaml" }, "missing.yaml: no such file"],
])("refuses %j, and offers no earlier report as its own", (given, message) => {
  expect(runStep({ captures: "fleet/a.json", ...given }, repository({ "guestscope.sarif": "stale" }))).toMatchObject({
    code: 2,
    err: expect.stringContaining(message),
    outputs: "status=error\n",
  });
});

it("holds a capture to a baseline, with no policy", () => {
  const { sources } = VENDOR_CHANGES.find(({ name }) => name === "/etc/shadow is readable");
  const cwd = repository({ "box.json": JSON.stringify(vendorCapture(sources)) });
  const step = runStep({ policy: "", baseline: resolve(VENDOR_BASELINE), captures: "box.json" }, cwd);
  expect([step.code, step.summary]).toEqual([1, expect.stringContaining("/etc/shadow")]);
  expect(JSON.parse(step.read("guestscope.sarif")).runs[0].results).toMatchObject([{ ruleId: "baseline/file" }]);
});
