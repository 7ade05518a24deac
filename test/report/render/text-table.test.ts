import stringWidth from "string-width";
import { describe, expect, it } from "vitest";
import { drawTable } from "../../../src/report/render/text-table.ts";

const WIDTHS = [20, 21, 80];
const LONG_WORDS = {
  "a path": "/usr/local/share/ca-certificates".repeat(3),
  "CJK text": "全角文字".repeat(12),
  "a row of emoji": "🦀🐧🚀".repeat(15),
  "a mixture of narrow and wide characters": "a全🦀bc字".repeat(10),
};
const linesOver = (width, lines) => lines.filter((line) => stringWidth(line) > width);
const trimmed = (lines) => lines.map((line) => line.trimEnd());

it("gives a narrow column what it needs, and wraps the wide one between words", () => {
  const rows = [
    ["id", "one two three four"],
    ["name", "five"],
  ];
  expect(trimmed(drawTable(rows, 16))).toEqual(["id    one two", "      three four", "name  five"]);
});

it("draws a line between the rows and between the columns of a ruled table", () => {
  expect(
    drawTable(
      [
        ["ab", "cde"],
        ["f", "g"],
      ],
      80,
      true,
    ),
  ).toEqual(["ab | cde", "-- | ---", "f  | g  "]);
});

describe.each(Object.entries(LONG_WORDS))("a word that is longer than its column, such as %s,", (_name, word) => {
  it.each([false, true])("makes no line longer than the width (ruled: %s)", (isRuled) => {
    const rows = [
      ["id", word, "some short words ".repeat(9)],
      [word, `before ${word} after`, ""],
    ];
    for (const width of WIDTHS) expect(linesOver(width, drawTable(rows, width, isRuled)), `at ${width}`).toEqual([]);
  });

  it("loses no character", () => {
    for (const width of WIDTHS) {
      const lines = drawTable([["id", `before ${word} after`]], width);
      expect(lines.join("").replaceAll(" ", ""), `at ${width}`).toBe(`idbefore${word}after`);
    }
  });
});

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
  const text = "漢字 ".repeat(2000) + "字".repeat(2000);
  expect(
    drawTable([["id", text]], 80)
      .join("")
      .replaceAll(" ", ""),
  ).toBe(`id${text.replaceAll(" ", "")}`);
});
