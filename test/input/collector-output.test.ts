import { describe, expect, it } from "vitest";
import { analyze, getCollector, readCapture } from "../../src/api.ts";
import { COLLECTOR_OUTPUT } from "../support/samples.ts";

describe("the collector's output", () => {
  const intact = readCapture(COLLECTOR_OUTPUT);
  const eachLine = (change) => COLLECTOR_OUTPUT.split("\n").map(change).join("\n");

  it.each([
    ["chat prose and a fence", `Here is what it printed:\n\n\`\`\`text\n${COLLECTOR_OUTPUT}\`\`\`\n\nAnything else?`],
    ["the script and prompts", `$ ${getCollector().replaceAll("\n", "\n> ")}\n${COLLECTOR_OUTPUT}$ `],
    ["CRLF and trailing space", eachLine((line) => `${line} \r`)],
    ["quoting", eachLine((line) => `>   ${line}`)],
    ["a log prefix and colour", eachLine((line) => `\x1b[32m[pod/job-1]\x1b[0m ${line}`)],
    ["UTF-16", Buffer.from(`\ufeff${COLLECTOR_OUTPUT}`, "utf16le")],
  ])("is found inside %s", (_name, text) => expect(readCapture(text)).toEqual(intact));

  it.each([
    ["altered", COLLECTOR_OUTPUT.replace("labguest", "e2b.local"), "hostname"],
    ["given another status", COLLECTOR_OUTPUT.replace("@@ dmi absent", "@@ dmi denied"), "dmi"],
    ["short of a line", COLLECTOR_OUTPUT.replace(/@\| at=\/proc .*\n/, ""), "mounts"],
    ["gone", COLLECTOR_OUTPUT.replace(/@@ kernel-release .*\n.*\n/, ""), "kernel-release"],
  ])("loses only the section that was %s, and names it", (_name, text, id) => {
    const capture = readCapture(text);
    expect(capture.notes).toEqual([expect.stringMatching(new RegExp(`unseen: ${id}\\.$`))]);
    expect(capture.sources).toEqual({ ...intact.sources, [id]: { status: "skipped", note: expect.any(String) } });
  });

  it("is still used when a chat cut its middle out", () => {
    const capture = readCapture(
      `${COLLECTOR_OUTPUT.slice(0, 2500)}\n... [3000 characters truncated] ...\n${COLLECTOR_OUTPUT.slice(-900)}`,
    );
    expect(capture.notes[0]).toContain("processes");
    expect(analyze(capture).verdict).toMatchObject({ vmm: { id: "qemu" }, layout: { id: "undetermined" } });
  });
});
