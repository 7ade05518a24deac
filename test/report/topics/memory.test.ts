import { expect, it } from "vitest";
import { reportOn, told } from "../../support/fixtures.ts";

it.each([
  ["ok", "It holds 4997 Markdown files"],
  ["truncated", "It holds at least 4997 Markdown files"],
])("counts the notes of a vault whose status is %s", (status, sentence) => {
  expect(told(reportOn("rented", { vault: { status, lines: ["path=/memory notes=4997"] } }))).toContain(sentence);
});

it.each([
  ["ssh://<redacted>@localhost/notes.git", false],
  ["/srv/notes.git", false],
  ["<redacted>@localhost.example.com:notes.git", true],
])("judges whether the remote %s outlives the box", (remote, isOutside) => {
  expect(
    told(reportOn("rented", { vault: `path=/memory notes=1 remote=${remote}` })).includes("probably outlive"),
  ).toBe(isOutside);
});
