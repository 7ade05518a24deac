import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { analyze, readCapture } from "../../../src/api.ts";
import { FIXTURES, verdictIds } from "../../support/fixtures.ts";

const json = JSON.stringify;
const eachLine = (change) => (text) => text.trimEnd().split("\n").map(change).join("\n");
const frames = (text) => text.replaceAll("\n", "\r\n").match(/.{1,37}/gs);

const WRAPPERS = {
  "an SDK's result": (text) => json({ exitCode: 0, stdout: text, stderr: "" }, undefined, 2),
  "a chat's content": (text) => json({ role: "user", content: [{ type: "text", text }] }),
  "JSON Lines": eachLine((line) => json({ stream: "stdout", log: `${line}\n` })),
  "server-sent events": eachLine((line) => `event: output\ndata: ${json({ stdout: `${line}\n` })}\n`),
  "a tool result's tags": (text) => `<stdout>${text}</stdout>`,
  "a bare string": json,
  "a list of lines": (text) => json({ logs: { stdout: text.split(/(?<=\n)/) } }),
  "Python's repr": (text) =>
    `CommandResult(stderr='', stdout='${json(text).slice(1, -1).replaceAll("'", "\\'")}', exit_code=0)`,
  "a notebook": (text) =>
    json({ cells: [{ cell_type: "code", source: [], outputs: [{ text: text.split(/(?<=\n)/) }] }] }),
  "a cast": (text) =>
    [{ version: 2, width: 200 }, ...frames(text).map((frame, i) => [i, "o", frame])]
      .map((line) => json(line))
      .join("\n"),
  "an Actions log": eachLine((line) => `test\tLook\t2026-09-01T10:00:00.1234567Z ${line}`),
  "kubectl's prefixes": eachLine((line) => `[pod/box-1/main] 2026-09-01T10:00:00.123456789Z ${line}`),
  "a container's log file": eachLine((line) => `2026-09-01T10:00:00.1+02:00 stdout F ${line}`),
  "cat -n": eachLine((line, i) => `${String(i + 1).padStart(6)}\t${line}`),
  "a viewer's numbers": eachLine((line, i) => `${String(i + 41).padStart(5)}→${line}`),
  padding: eachLine((line) => line.padEnd(400)),
  "a progress bar": (text) => `${"\rpulling 50%".repeat(9000)}\n${text}`,
  "smart quotes": (text) => text.replace(/"(.*?)"/g, "“$1”"),
};
WRAPPERS["JSON in a log"] = (text) => WRAPPERS["an Actions log"](WRAPPERS["an SDK's result"](text));

const INPUTS = [
  ...FIXTURES.flatMap(({ name, transcript }) => (transcript ? [[name, transcript]] : [])),
  ...["collector-v1.txt", "capture-v1.json"].map((name) => [name, readFileSync(`fixtures/formats/${name}`, "utf8")]),
];

function verdictOf(text) {
  try {
    return json(verdictIds(analyze(readCapture(text))));
  } catch (error) {
    return error.message;
  }
}

it.each(Object.entries(WRAPPERS))("%s leaves every verdict as it was", (_, wrap) => {
  expect(
    INPUTS.filter(([, text]) => verdictOf(wrap(text)) !== verdictOf(text)).map(
      ([name, text]) => `${name}: ${verdictOf(wrap(text))}`,
    ),
  ).toEqual([]);
});
