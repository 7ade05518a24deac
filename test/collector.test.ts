import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { analyze, getCollector, readCapture } from "../src/api.ts";
import { buildCatalogue } from "../src/catalogue/catalogue.ts";
import { planFor } from "../src/catalogue/plan.ts";
import { collectVia } from "../src/collect/via.ts";
import { AWKS } from "./collectors/awk.ts";
import { file } from "./support/cli.ts";

// The collector runs only in the lab. Here it is read, and its output comes from a guest.
const SAMPLE = "fixtures/formats/collector-v1.txt";
const OUTPUT = readFileSync(SAMPLE, "utf8");

describe.each([false, true])("the script (compact: %s)", (compact) => {
  const script = getCollector({ compact });

  it.each(AWKS.map((awk) => [awk]))("is a program that %j accepts", ([awk, ...args]) => {
    // With no BEGIN it is only parsed, and nothing of it runs.
    const functions = /'([^']*)'/.exec(script)[1].replace(/^BEGIN \{$/m, "function main() {");
    expect(functions).not.toContain("BEGIN {");
    const { status, stderr } = spawnSync(awk, [...args, `${functions} END { }`], { input: "", encoding: "utf8" });
    expect([status, stderr]).toEqual([0, ""]);
  });

  it("is valid sh, and safe to paste", () => {
    expect(spawnSync("sh", ["-n"], { input: script }).status).toBe(0);
    expect(script).toMatch(/^[ -~\n]*$/);
    expect(Math.max(...script.split("\n").map((line) => line.length))).toBeLessThanOrEqual(120);
    // One quoted argument of one command: nothing in it reaches the user's shell.
    expect(script.replace(/^#.*\n/gm, "").replace(/'[^']*'/, "PROGRAM")).toBe("LC_ALL=C awk PROGRAM\n");
  });
});

it("has a form for a chat that is short, and valid sh", () => {
  const script = getCollector({ chat: true });
  expect(script.length).toBeLessThanOrEqual(2000);
  expect(spawnSync("sh", ["-n"], { input: script }).status).toBe(0);
});

describe("the collector's output", () => {
  const intact = readCapture(OUTPUT);
  const eachLine = (change) => OUTPUT.split("\n").map(change).join("\n");

  it.each([
    ["chat prose and a fence", `Here is what it printed:\n\n\`\`\`text\n${OUTPUT}\`\`\`\n\nAnything else?`],
    ["the script and prompts", `$ ${getCollector().replaceAll("\n", "\n> ")}\n${OUTPUT}$ `],
    ["CRLF and trailing space", eachLine((line) => `${line} \r`)],
    ["quoting", eachLine((line) => `>   ${line}`)],
    ["a log prefix and colour", eachLine((line) => `\x1b[32m[pod/job-1]\x1b[0m ${line}`)],
    ["UTF-16", Buffer.from(`\ufeff${OUTPUT}`, "utf16le")],
  ])("is found inside %s", (_name, text) => expect(readCapture(text)).toEqual(intact));

  it.each([
    ["altered", OUTPUT.replace("labguest", "e2b.local"), "hostname"],
    ["given another status", OUTPUT.replace("@@ dmi absent", "@@ dmi denied"), "dmi"],
    ["short of a line", OUTPUT.replace(/@\| at=\/proc .*\n/, ""), "mounts"],
    ["gone", OUTPUT.replace(/@@ kernel-release .*\n.*\n/, ""), "kernel-release"],
  ])("loses only the section that was %s, and names it", (_name, text, id) => {
    const capture = readCapture(text);
    expect(capture.notes).toEqual([expect.stringMatching(new RegExp(`unseen: ${id}\\.$`))]);
    expect(capture.sources).toEqual({ ...intact.sources, [id]: { status: "skipped", note: expect.any(String) } });
  });

  it("is still used when a chat cut its middle out", () => {
    const capture = readCapture(`${OUTPUT.slice(0, 2500)}\n... [3000 characters truncated] ...\n${OUTPUT.slice(-900)}`);
    expect(capture.notes[0]).toContain("processes");
    expect(analyze(capture).verdict).toMatchObject({ vmm: { id: "qemu" }, layout: { id: "undetermined" } });
  });
});

describe("--via, with channels that never start a shell", () => {
  const plan = planFor(buildCatalogue());
  const via = (code, seconds = 30) =>
    collectVia(`"${process.execPath}" ${file(code, "channel.cjs")}`, plan, { seconds, isInteractive: false });
  const print = `process.stdout.write(require("fs").readFileSync(${JSON.stringify(SAMPLE)}))`;

  it("feeds the collector to sh, and reads past a banner", async () => {
    const check = `if (process.argv[2] !== "sh" || !require("fs").readFileSync(0, "utf8").startsWith("# guestscope")) process.exit(1)`;
    expect(await via(`${check}; console.log("Welcome!"); console.error("warning"); ${print}`)).toEqual(
      readCapture(OUTPUT),
    );
  });

  it("does not wait for a channel that stays open", async () => {
    expect((await via(`${print}; setInterval(() => {}, 1000)`)).origin).toBe("collector");
  });

  it.each([
    ['console.error("planted: Permission denied for planted"); process.exit(7)', /exit code 7: Permission denied$/],
    [
      'console.error("planted"); process.exit(7)',
      /exit code 7\. Its error output could hold a secret, so run it by itself to see that$/,
    ],
    ['console.log("hello")', /ended without the collector's output.*need -i/],
    ['for (;;) require("fs").writeSync(1, "noise\\n".repeat(9999))', /printed more than 8 MiB/],
  ])("names the cause: %s", (code, message) => expect(via(code)).rejects.toThrow(message));

  it("gives up on a channel that hangs, even if a grandchild holds its output", async () => {
    const hang =
      'require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 90000)"], { stdio: "inherit" })';
    await expect(via(hang, 1)).rejects.toThrow(/did not finish in 1 s/);
  });

  it.each([
    ["no-such-program-here", /could not start no-such-program-here/],
    ["'open", /unmatched quote/],
    ["", /needs a command/],
  ])("refuses %j", (command, message) =>
    expect(collectVia(command, plan, { seconds: 4.0005, isInteractive: false })).rejects.toThrow(message),
  );
});
