import { expect, it } from "vitest";
import { drawTable } from "../../../src/report/render/text-table.ts";

const trimmed = (lines) => lines.map((line) => line.trimEnd());

it("gives a narrow column what it needs, and wraps the wide one between words", () => {
  const rows = [
    ["id", "one two three four five"],
    ["name", "five"],
  ];
  expect(trimmed(drawTable(rows, 20))).toEqual(["id    one two three", "      four five", "name  five"]);
});

it("draws a line between the rows and between the columns of a ruled table", () => {
  expect(
    drawTable(
      [
        ["ab", "cde"],
        ["f", "g"],
      ],
      80,
      "ruled",
    ),
  ).toEqual(["ab | cde", "-- | ---", "f  | g  "]);
});

it("draws a box around a table, with a line under its header", () => {
  expect(
    drawTable(
      [
        ["ab", "cd"],
        ["e", "f"],
        ["g", "h"],
      ],
      80,
      "box",
    ),
  ).toEqual(["┌────┬────┐", "│ ab │ cd │", "├────┼────┤", "│ e  │ f  │", "│ g  │ h  │", "└────┴────┘"]);
});

it.each(["/usr/local/share/ca-certificates/a.crt", "全角文字".repeat(5), "🦀🐧🚀".repeat(6)])(
  "never cuts the word %s",
  (word) => {
    const rows = [["id", `before ${word} after`, "some short words ".repeat(9)]];
    expect(drawTable(rows, 70).join("\n")).toContain(word);
    expect(drawTable(rows, 50)).toBeUndefined();
  },
);

it("keeps the columns in line where cells are empty", () => {
  const rows = [
    ["ab", "", "cd"],
    ["", "", "ef"],
    ["", " ", ""],
    ["gh", "", ""],
  ];
  expect(trimmed(drawTable(rows, 80))).toEqual(["ab      cd", "        ef", "", "gh"]);
});

it("draws each of 2,000 rows, in order", () => {
  const rows = Array.from({ length: 2000 }, (_, i) => [`box${i}`, "holds"]);
  expect(drawTable(rows, 80).map((line) => line.split(/ +/))).toEqual(rows);
});

it("loses nothing between ideographic spaces", () => {
  expect(
    drawTable([["id", "a\u3000b".repeat(40)]], 80)
      .join("")
      .replace(/\s/g, ""),
  ).toBe(`id${"ab".repeat(40)}`);
});

it("draws a cell of 8,000 wide characters whole", () => {
  const text = "漢字 ".repeat(4000);
  expect(
    drawTable([["id", text]], 80)
      .join("")
      .replaceAll(" ", ""),
  ).toBe(`id${text.replaceAll(" ", "")}`);
});
