import { overallStatus, type Tally } from "../../audit/check-result.ts";
import { compact, count } from "../../util/text.ts";
import { paragraph, type Section, section, table } from "../document.ts";
import { toJson } from "../render/escape.ts";
import type { CheckFormat } from "../render/formats.ts";
import { markdownSections } from "../render/markdown.ts";
import { renderText, type Terminal } from "../render/text.ts";
import { junitStream } from "./junit.ts";
import type { CheckedBox, CheckStream } from "./types.ts";

const STATUS_WORDS = {
  holds: "holds",
  violated: "VIOLATED",
  unknown: "could not tell",
  waived: "waived",
  error: "could not be read",
};

/** In a fleet, only what needs attention is shown. */
function boxSections(box: CheckedBox, isFleet: boolean): Section[] {
  const title = `${box.input}: ${STATUS_WORDS[box.status]}`;
  if (box.status === "error") return [section(title, [paragraph(box.message)])];
  if (isFleet && box.status === "holds") return [];
  const shown = box.results.filter(({ status }) => !isFleet || status !== "holds");
  const rows = shown.map(({ status, expectation, expected, detail }) => [
    STATUS_WORDS[status],
    `${expectation}: ${expected}`,
    detail,
  ]);
  return [section(title, [table(["Result", "Expectation", "Found"], rows)])];
}

function conclusion(tally: Tally, isFleet: boolean): Section {
  const { holds, violated, unknown, error } = tally;
  const single = {
    holds: "The policy holds.",
    violated: "The policy is violated.",
    unknown: "Nothing is violated, but not everything could be told.",
    error: "",
  };
  const counts = compact([
    `${holds} hold`,
    `${violated} violate it`,
    unknown && `${unknown} could not be told`,
    error && `${error} could not be read`,
  ]);
  const text = isFleet
    ? `Of ${count(holds + violated + unknown + error, "box", "boxes")}: ${counts.join(", ")}.`
    : single[overallStatus(tally)];
  return section(undefined, [paragraph(text, "claim")]);
}

export function checkStream(format: Exclude<CheckFormat, "sarif">, isFleet: boolean, terminal?: Terminal): CheckStream {
  if (format === "junit") return junitStream();
  if (format === "json") {
    return {
      start: '{\n  "schemaVersion": 1,\n  "boxes": [',
      box: (box, index) => `${index ? "," : ""}\n    ${toJson(box, 0)}`,
      end: (tally) => `\n  ],\n  "summary": ${toJson(tally, 0)},\n  "status": "${overallStatus(tally)}"\n}\n`,
    };
  }
  const render = (sections: Section[]): string =>
    format === "md" ? `${markdownSections(sections)}\n` : renderText({ title: "", sections }, terminal);
  return {
    start: format === "md" ? "# Policy check\n\n" : "",
    box: (box) => {
      const sections = boxSections(box, isFleet);
      return sections.length ? `${render(sections)}\n` : "";
    },
    end: (tally) => render([conclusion(tally, isFleet)]),
  };
}
