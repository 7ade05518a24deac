import { expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { renderReport } from "../../src/report/scan-document.ts";
import { guestscope } from "../support/cli.ts";
import { FIXTURES, reportOn, told } from "../support/fixtures.ts";
import { CAPTURE_PATH } from "../support/samples.ts";

const proseOf = (post) => post.replace(/```.*?```|`.*?`/gs, "");

it("writes Markdown as the answer and a diagram, then each claim with its proof, then a short table", () => {
  const markdown = guestscope(["report", CAPTURE_PATH, "--format", "md", "--title", "A *small* box"]).out;
  expect(markdown).toMatch(
    /^# A \\\*small\\\* box\n\n\*\*This is a QEMU VM\..*?```mermaid\nflowchart[^`]*```\n\n## The machine/s,
  );
  expect(markdown).toMatch(
    /kernel of its own\.\n\n```console\n[^`]*\n0x554d4551\n[^`]*```\n\nThe vendor id .* spells QEMU/,
  );
  expect(markdown.split("## In short")[1].match(/^\| \w/gm).length).toBeLessThanOrEqual(8);
});

it("keeps guestscope's own machinery out of a post, and in --full", () => {
  const MACHINERY =
    /catalogue|signature file|\btraits?\b|--(?:full|egress|tls|inspect)|Glossary|Appendix|\b(?:we|our|us)\b|undefined/i;
  for (const { name } of FIXTURES) expect(proseOf(renderReport(reportOn(name), "md", {})), name).not.toMatch(MACHINERY);
  expect(told(reportOn("sealed"), { full: true })).toMatch(/--egress.*Appendix: the signals.*Glossary/s);
});

it("quotes, in --full, enough of each captured box to name its VMM and containers again", () => {
  const names = ({ verdict }) => [verdict.vmm, ...verdict.containers].map(({ id }) => id);
  for (const { name } of FIXTURES.filter(({ capture }) => capture?.startsWith("captured/"))) {
    const report = reportOn(name);
    // No command shows Landlock, and the argument that shows Codex's bubblewrap is past the width of `ps`.
    if (names(report).includes("landlock") || report.verdict.platforms.some(({ id }) => id === "codex-cli")) continue;
    expect.soft(names(analyze(readCapture(renderReport(report, "md", { full: true })))), name).toEqual(names(report));
  }
});

it("says that a dumpable PID 1 is inferred", () => {
  const processes = "pid=1 ppid=0 name=init uid=0 gid=0 owner=0:0 caps=ff links=ok";
  const report = reportOn({ sources: { status: "Uid: 0\nCapEff: ff", processes } });
  expect(told(report, { full: true })).toContain("It is dumpable (inferred)");
});
