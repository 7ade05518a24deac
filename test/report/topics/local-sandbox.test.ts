import { expect, it } from "vitest";
import { renderReport } from "../../../src/report/scan-document.ts";
import { reportOn, told } from "../../support/fixtures.ts";

const screenOf = (name, columns) => renderReport(reportOn(name), "text", {}, { columns });

it.each([
  [
    "srt",
    [/Hidden +│ ~\/\.aws, ~\/\.netrc.*Masked/, /Writes +│ ~\/project +│/, /SSH agent.*proxy bridge/, /localhost:3128/],
  ],
  ["codex", [/Sandbox +│ Probably bubblewrap/, /~\/\.aws\/credentials.*Not hidden/, /~\/project, \/tmp +│/]],
  ["firejail", [/Hidden +│ ~\/\.aws, ~\/\.netrc/, /SSH agent, session D-Bus/, /settings\.json.*You can change them/]],
  ["nsjail", [/Hidden +│ ~ +│/, /Sockets +│ None found/, /Loopback only/]],
  ["nono", [/Sandbox +│ Landlock +│ It is on/, /~\/\.aws\/credentials.*Cannot be opened/, /Writes .*add --try-writes/]],
  ["nono-tried", [/Writes +│ ~\/project +│ You can write here/, /~\/\.netrc +│ Read: no; write: no/]],
])("answers on the first screen inside %s", (name, patterns) => {
  const screen = screenOf(`sandbox-${name}`, 200);
  for (const pattern of patterns) expect(screen).toMatch(pattern);
});

it.each(["srt", "codex", "firejail", "nsjail", "nono"])("fits on one screen inside %s", (name) => {
  expect(screenOf(`sandbox-${name}`, 80).split("\n").length).toBeLessThanOrEqual(40);
});

it.each(["sandbox-nono", "landlock-writes-only"])("%s: claims no write that was not tried", (name) => {
  const report = reportOn(name);
  expect(JSON.stringify(report.facts)).not.toMatch(/"is(?:Writable|Changeable)":true/);
  expect(report.findings.filter(({ id }) => id.startsWith("writable"))).toEqual([]);
  expect(told(report)).not.toMatch(/(?:is|are) writable|you can (?:write|change|overwrite)/i);
});

it("takes no mask for a shared folder", () => {
  expect(told(reportOn("sandbox-srt"))).not.toMatch(/(?:\.netrc|\.gitconfig|\.bashrc)[^\n|]*shared from outside/);
});

it("does not name Codex by its variable alone", () => {
  const report = reportOn("sandbox-nsjail", { environment: "CODEX_SANDBOX_NETWORK_DISABLED" });
  expect(report.verdict.platforms).toEqual([]);
});
