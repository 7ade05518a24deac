import stringWidth from "string-width";
import { expect, it } from "vitest";
import { render } from "../../src/api.ts";
import { guestscope } from "../support/cli.ts";
import { capturedPath, FIXTURES, reportOn } from "../support/fixtures.ts";

const PROBES = ["Kernel", "Boot line", "PID 1", "Disks", "Boot time", "DMI", "/etc/hosts", "Certificate", "Harness"];
const SANDBOX_PROBES = ["Sandbox", "Hidden", "Writes", "Network", "Sockets", "Settings"];
const wordsOf = (text) => new Set(text.split(/[\s│]+/).filter((word) => /\w/.test(word)));

it("opens with the answer, has a row for each probe, and fits a screen, for every fixture", () => {
  for (const { name } of FIXTURES) {
    const report = reportOn(name);
    const screen = render(report);
    const lines = screen.split("\n");
    const isLocal = report.verdict.layout.id === "local-wrapper" && report.facts.localSandbox.settings.length > 0;
    expect(screen.replace(/\s+/g, " ").startsWith(report.summary), name).toBe(true);
    expect(
      (isLocal ? SANDBOX_PROBES : PROBES).filter((probe) => !new RegExp(`^(?:│ )?${probe}(?: +│|$)`, "m").test(screen)),
      name,
    ).toEqual([]);
    expect(
      lines.filter((line) => stringWidth(line) > 80),
      name,
    ).toEqual([]);
    // Each --path may add two lines.
    expect(lines.length, name).toBeLessThanOrEqual(50 + 2 * report.facts.access.namedPaths.length);
  }
});

it("shows the boot line, PID 1, the disks and the boot time of real Firecracker", () => {
  expect(render(reportOn("firecracker-mmio-root"))).toMatch(/reboot=k.*PID 1 .*vda 2G at \/.*s to init.*FIRECK/s);
});

it.each([40, 60, 100])("adapts to %i columns without cutting a word", (columns) => {
  const screenAt = (COLUMNS) => guestscope(["report", capturedPath("sealed")], { env: { COLUMNS } }).out;
  const screen = screenAt(String(columns));
  const widths = screen.split("\n").map((line) => stringWidth(line));
  expect(Math.max(...widths)).toBeLessThanOrEqual(columns);
  expect(Math.max(...widths)).toBeGreaterThan(columns - 15);
  const headings = ["Probe", "Found", "Meaning"];
  expect([...wordsOf(screenAt("80"))].filter((word) => !wordsOf(screen).has(word) && !headings.includes(word))).toEqual(
    [],
  );
});

it("gives every undetermined layout its reason and one command", () => {
  const open = FIXTURES.map(({ name }) => reportOn(name)).filter(({ verdict }) => verdict.layout.id === "undetermined");
  expect(open.length).toBeGreaterThan(10);
  for (const report of open)
    expect(render(report).replace(/\s+/g, " ")).toMatch(
      /(?:not clear|not show) whether .+\. .*(?:guestscope|ss -tunap|systemd-detect-virt).* would settle it/,
    );
});

it("names the person on whom a verdict rests", () => {
  const report = reportOn({ transcript: "$ hostname\ne2b.local\n$ ls -d /.e2b\n/.e2b" });
  expect(report.verdict.layout).toMatchObject({ basis: "catalogue", credit: { name: "Rohan Adwankar" } });
  expect(report.summary).toContain("Rohan Adwankar");
});
