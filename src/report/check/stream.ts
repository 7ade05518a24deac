import { overallStatus, type Tally } from "../../audit/check-result.ts";
import { compact, count } from "../../util/text.ts";
import { paragraph, type Section, section } from "../document.ts";
import { toJson } from "../render/escape.ts";
import type { CheckFormat } from "../render/formats.ts";
import { markdownSections } from "../render/markdown.ts";
import { renderText, type Terminal } from "../render/text.ts";
import { boxSections } from "./box-sections.ts";
import { junitStream } from "./junit.ts";
import type { CheckStream } from "./types.ts";

function fleetConclusion({ holds, violated, unknown, error }: Tally): Section {
  const counts = compact([
    `${holds} hold`,
    `${violated} violate it`,
    unknown && `${unknown} could not be told`,
    error && `${error} could not be read`,
  ]);
  const text = `Of ${count(holds + violated + unknown + error, "box", "boxes")}: ${counts.join(", ")}.`;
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
      if (!sections.length) return "";
      return render(sections) + (isFleet ? "\n" : "");
    },
    end: (tally) => (isFleet ? render([fleetConclusion(tally)]) : ""),
  };
}
