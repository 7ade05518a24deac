import { describe, expect, it } from "vitest";
import { runCheck } from "../../support/audit.ts";
import { file, guestscope } from "../../support/cli.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";
import { capturedText } from "../../support/fixtures.ts";
import { HARNESS_STRINGS } from "../../support/process-tree.ts";

const withProgram = (text, mode) => boxWith({ "/opt/opd/opd": { text, mode } });

itRaises("writable-harness", [
  ["a harness that anyone can write", withProgram(HARNESS_STRINGS, 0o777), "high", ["/opt/opd/opd"]],
]);

itRulesOut("writable-harness", [
  ["a harness that only root can write", withProgram(HARNESS_STRINGS, 0o755)],
  ["a writable program that calls no model", withProgram("a program", 0o777)],
]);

describe("a program that could not be searched", () => {
  it.each(["denied", "timeout"])("could be a writable or late harness: %s", (status) => {
    const capture = JSON.parse(capturedText("resident"));
    const { programs } = capture.sources;
    programs.lines = programs.lines.map((line) =>
      line.includes("/v1/messages") && line.startsWith("pid=")
        ? line.replace("status=ok", `status=${status}`).replace(/ found=\S+/, "")
        : line,
    );
    for (const policy of [{ maxSeverity: "medium" }, { bootSeconds: 5 }])
      expect([runCheck(capturedText("resident"), policy).code, runCheck(JSON.stringify(capture), policy).code]).toEqual(
        [1, 3],
      );
    expect(guestscope(["report", file(JSON.stringify(capture)), "--format", "md", "--full"]).out).toMatch(
      new RegExp(`ponder.*${status}`),
    );
  });
});
