import { describe, expect, it } from "vitest";
import { compare } from "../../../src/api.ts";
import { compareDocument } from "../../../src/report/compare/document.ts";
import { renderMarkdown } from "../../../src/report/render/markdown.ts";
import { editedCapture } from "../../support/fixtures.ts";

const box = (changes) => editedCapture("sealed", changes);
const markdown = (boxes, options) => renderMarkdown(compareDocument(compare(boxes), options));
const NEW_KERNEL = { "kernel-release": "6.99.0" };
const usual = (count) => Array.from({ length: count }, (_, i) => box({ hostname: `box${i}` }));

describe("a few boxes", () => {
  it("have no mark where only the words differ", () => {
    expect(compare(usual(2))).toMatchObject({ differing: ["guest"], marked: [], alsoDiffering: [], unevenlySeen: [] });
    expect(markdown(usual(2))).not.toContain("| Guest |");
    expect(markdown(usual(2), { full: true })).toMatch(/\| Guest \|.*box0.*box1/);
  });

  it("have a mark where the meaning does", () => {
    const boxes = [...usual(1), box(NEW_KERNEL)];
    expect(compare(boxes)).toMatchObject({ differing: ["isolation", "guest"], marked: ["isolation"] });
    expect(markdown(boxes).match(/\*\*\\\* \w+/g)).toEqual(["**\\* Isolation"]);
  });

  it("name a difference that no row shows", () => {
    const boxes = [box(), box({ cmdline: (line) => `${line} nosmt` })];
    expect(compare(boxes)).toMatchObject({ marked: [], alsoDiffering: ["boot line"] });
    expect(markdown(boxes)).toContain("They also differ in their boot line.");
  });

  it("tell what one could not see from what differs", () => {
    const blind = box({ "os-release": { status: "denied" } });
    expect(compare([box(), blind])).toMatchObject({ marked: [], unevenlySeen: ["distribution", "source"] });
    expect(compare([blind, box(), box({ "os-release": 'PRETTY_NAME="Other 1"' })]).marked).toEqual(["guest"]);
  });
});

describe("a fleet", () => {
  const labels = (boxes) =>
    compareDocument(compare(boxes))
      .sections.at(-1)
      .blocks[0]?.rows.map(([label]) => label);

  it("shows only the rows that differ, and keeps them all in JSON", () => {
    const boxes = [...usual(7), box(NEW_KERNEL)];
    expect(labels(boxes)).toEqual(["Isolation"]);
    expect(compare(boxes).columns[0].rows).toEqual(compare(usual(1)).columns[0].rows);
  });

  it("of one kind shows no table", () => {
    expect(markdown(usual(7)).trim()).toBe("# The boxes side by side\n\n**These 7 boxes are alike.**");
  });

  it("of all different kinds says how each differs, beyond the last column too", () => {
    const boxes = [1, 2, 3, 4, 5, 6, 7].map((i) => box({ "kernel-release": `6.${i}.0` }));
    expect(markdown(boxes)).toMatch(/How they differ from box 1[\s\S]*\| box 7 \| kernel: 6\.1\.0, now 6\.7\.0/);
  });
});
