import fc from "fast-check";
import { expect, it } from "vitest";
import { analyze } from "../../src/api.ts";
import { captureOf, FIXTURES, reportOn, row, told } from "../support/fixtures.ts";

/** Each changes what a headline could claim. */
const EDITS = [
  ["programs", (line) => line.replace("writable=no", "writable=yes")],
  ["programs", (line) => line.replace(/ found=\S+/, "")],
  ["programs", (line) => line.replace("status=ok", "status=denied")],
  ["mounts", (line) => line.replace("mode=ro", "mode=rw")],
  ["disks", (line) => line.replace("ro=1", "ro=0")],
  ["processes", (line) => line.replace("links=ok", "links=denied")],
  ["processes", (line) => line.replace("links=denied", "links=ok")],
  ["sockets", () => ""],
  ["hosts", () => ""],
];

function contradictions(report) {
  const { summary, findings, verdict } = report;
  const has = (id) => findings.some((finding) => finding.id === id);
  const [harness, operator, seal] = ["harness", "operator", "seal"].map((id) => row(report, id));
  const name = /s harness, (?!runs)(.+?), /.exec(summary)?.[1];
  const isOwnClaim = verdict.layout.basis !== "catalogue";
  const implications = {
    "a harness inside": [isOwnClaim && /in here with you/.test(summary), harness.startsWith("Inside")],
    "the harness's name": [name, harness.includes(name)],
    "no harness": [
      /No agent's harness|no agent's harness|nothing in it was found/.test(summary),
      !harness.startsWith("Inside") && !has("writable-harness"),
    ],
    "no control agent": [
      /no (?:vendor's )?control agent/.test(summary),
      !report.roles.operators.length && !has("control-port-exposed") && !has("writable-operator"),
    ],
    "a control agent": [/sent from outside/.test(summary), !/^No/.test(operator)],
    "a read-only harness": [/cannot write/.test(summary), seal.includes(`${name} is read-only`)],
    "a writable harness is not hidden": [
      has("writable-harness") && /in here with you/.test(summary),
      /can overwrite/.test(summary),
    ],
    "a closed process": [/cannot look inside/.test(summary), /cannot be inspected|is writable/.test(seal)],
    "the isolation": [
      summary.startsWith("This is"),
      summary.toLowerCase().includes(
        row(report, "isolation")
          .replace(/, kernel .*/, "")
          .toLowerCase(),
      ),
    ],
  };
  return Object.entries(implications).flatMap(([claim, [isSaid, isBorneOut]]) =>
    isSaid && !isBorneOut ? `${claim}: ${summary}` : [],
  );
}

it("no headline contradicts a row or a finding, on any fixture with any of its lines changed", () => {
  const changes = fc.array(fc.tuple(fc.constantFrom(...EDITS), fc.integer({ min: 1, max: 3 })), { maxLength: 4 });
  for (const entry of FIXTURES) {
    const original = captureOf(entry);
    const holds = (edits) => {
      const capture = structuredClone(original);
      for (const [[id, edit], every] of edits) {
        const source = capture.sources[id];
        if (source?.lines)
          source.lines = source.lines.map((line, i) => (i % every ? line : edit(line))).filter(Boolean);
      }
      expect(contradictions(analyze(capture)), entry.name).toEqual([]);
    };
    fc.assert(fc.property(changes, holds), { seed: 20, numRuns: 12, examples: [[[]]] });
  }
});

it("names each harness when one is sealed and another of the same name is not", () => {
  const second = "pid=77 ppid=1 name=claude tty=0 uid=0 gid=0 links=ok exe=/tmp/claude args=/tmp/claude";
  const report = reportOn("claude-code", {
    processes: (text) => `${text}\n${second}`,
    programs: (text) => `${text}\npid=77 via=exe path=/tmp/claude status=ok writable=yes`,
  });
  expect(report.summary).toMatch(
    /harness, claude \(PID (?!77)\d+\), .*cannot write, but you can overwrite claude \(PID 77\)/,
  );
  expect(told(report)).toContain("You can overwrite claude (PID 77)");
});
