import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { guestscope, tree } from "../../support/cli.ts";
import { capturedPath } from "../../support/fixtures.ts";

describe("compare", () => {
  const examples = ["claude-code", "instinct", "muse"].flatMap((name) => ["--example", name]);

  it("gives the closing table with a column for each box, and marks the rows that differ", () => {
    const { columns, differing } = guestscope(["compare", ...examples, "--format", "json"]).json();
    expect(columns.map(({ rows }) => rows.at(-1).text.split(":")[0])).toEqual([
      "Sealed operator",
      "Rented surface, probably",
      "Sealed operator",
    ]);
    expect(differing).toContain("layout");
    const markdown = guestscope(["compare", capturedPath("sealed"), capturedPath("resident"), "--format", "md"]).out;
    expect(markdown).toMatch(/\| Isolation \|[\s\S]*\| \*\*\\\* Layout\*\* \|/);
  });

  it("groups a fleet, shows the odd one out, and goes on past a bad file", () => {
    const alike = Object.fromEntries(
      Array.from({ length: 9 }, (_, i) => [`box${i}.json`, readFileSync(capturedPath("sealed"))]),
    );
    const fleet = tree({ ...alike, "a-odd.json": readFileSync(capturedPath("resident")), "bad.txt": "Dear all," });
    const run = guestscope(["compare", fleet, "--format", "json"]);
    const { groups, errors, columns } = run.json();
    expect([run.code, groups.map(({ members }) => members.length), errors.length, columns.length]).toEqual([
      2,
      [9, 1],
      1,
      2,
    ]);
    expect(groups[1].differences).toContainEqual(
      expect.objectContaining({ aspect: "layout", after: "resident-harness" }),
    );
    expect(guestscope(["compare", fleet]).out).toMatch(/Odd ones out[\s\S]*a-odd\.json/);
  });
});
