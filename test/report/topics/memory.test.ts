import { expect, it } from "vitest";
import { reportOn, told } from "../../support/fixtures.ts";

it.each([
  ["ok", "It holds 4997 Markdown files"],
  ["truncated", "It holds at least 4997 Markdown files"],
])("counts the notes of a vault whose status is %s", (status, sentence) => {
  expect(told(reportOn("rented", { vault: { status, lines: ["path=/memory notes=4997"] } }))).toContain(sentence);
});
