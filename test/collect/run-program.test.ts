import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { runProgram } from "../../src/collect/run-program.ts";

const LIMITS = { deadlineMs: 60_000, maxBytes: 10_000 };
const runNode = (code, options) => runProgram([process.execPath, "-e", code], { ...LIMITS, ...options });

/** It outlasts every deadline here, and ends by itself if a test fails to end it. */
const WAIT = "setTimeout(() => {}, 90000)";

/** A process that has ended stays in /proc as a zombie until it is reaped. */
function isRunning(pid) {
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** The child starts another, which shares its output, and prints that one's PID. The deadline then falls at once. */
function runWithGrandchild(spawnOptions) {
  const options = JSON.stringify({ stdio: "inherit", ...spawnOptions });
  const code = `const child = require("child_process").spawn(process.execPath, ["-e", "${WAIT}"], ${options});
    child.unref();
    console.log(String(child.pid));`;
  return runNode(code, { onLine: () => 100 });
}

it.each([0, 7])("gives both outputs of a child, and its exit code %i", async (exitCode) => {
  const result = await runNode(`console.log("out"); console.error("err"); process.exitCode = ${exitCode}`);
  expect(result).toEqual({ ending: "exited", stdout: "out\n", stderr: "err\n", exitCode });
});

it("gives a child its input, and only the environment that was asked for", async () => {
  const code = 'console.log(require("fs").readFileSync(0, "utf8"), Object.keys(process.env).join())';
  expect((await runNode(code, { input: "hello", environment: { ONLY: "1" } })).stdout).toBe("hello ONLY\n");
});

it.each([
  ["does not exist", ["/no/such/program"]],
  ["is given an argument that Node refuses", [process.execPath, "a\0b"]],
])("says that a program which %s was not started", async (_name, argv) => {
  expect(await runProgram(argv, LIMITS)).toEqual({ ending: "not-started", stdout: "", stderr: "" });
});

describe("at the deadline", () => {
  it("a child that still runs is ended, and has no exit code", async () => {
    expect(await runNode(WAIT, { deadlineMs: 50 })).toEqual({ ending: "timeout", stdout: "", stderr: "" });
  });

  it("a grandchild that holds the pipe is ended too", async () => {
    const { ending, stdout } = await runWithGrandchild();
    expect([ending, stdout]).toEqual(["timeout", expect.stringMatching(/^\d+\n$/)]);
    await expect.poll(() => isRunning(Number(stdout)), { timeout: 10_000 }).toBe(false);
  });

  it("a grandchild that holds the pipe from another process group is not waited for", async () => {
    const { ending, stdout } = await runWithGrandchild({ detached: true });
    expect([ending, stdout]).toEqual(["timeout", expect.stringMatching(/^\d+\n$/)]);
    expect(isRunning(Number(stdout))).toBe(true);
    process.kill(Number(stdout), "SIGKILL");
  });
});

describe("the limit on output", () => {
  it.each([
    [5000, "exited"],
    [5001, "output-limit"],
  ])("counts both outputs together, so 5000 and %i bytes end as %s", async (bytes, ending) => {
    const code = `process.stdout.write("x".repeat(5000)); process.stderr.write("x".repeat(${bytes}))`;
    expect((await runNode(code)).ending).toBe(ending);
  });

  it("ends a child that never stops printing, and keeps the start of what it printed", async () => {
    const { ending, stdout } = await runNode('setInterval(() => console.log("x".repeat(999)), 1)');
    expect([ending, stdout.slice(0, 1000)]).toEqual(["output-limit", `${"x".repeat(999)}\n`]);
  });
});

describe("onLine", () => {
  it("is given each finished line of standard output, even one that was written in pieces", async () => {
    const lines = [];
    const code = String.raw`process.stdout.write("one\ntw"); console.error("other");
      setTimeout(() => process.stdout.write("o\n\nunfinished"), 50)`;
    await runNode(code, { onLine: (line) => void lines.push(line) });
    expect(lines).toEqual(["one", "two", ""]);
  });

  it.each([
    ["bring the deadline forward", { first: 50 }, WAIT, "timeout"],
    ["put the deadline off again", { first: 50, second: 60_000 }, "setTimeout(() => {}, 300)", "exited"],
  ])("can %s", async (_name, deadlines, rest, ending) => {
    const result = await runNode(String.raw`console.log("first\nsecond"); ${rest}`, {
      onLine: (line) => deadlines[line],
    });
    expect(result).toMatchObject({ ending, stdout: "first\nsecond\n" });
  });
});
