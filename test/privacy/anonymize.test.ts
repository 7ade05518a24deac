import { describe, expect, it } from "vitest";
import { expandSources } from "../../src/input/examples.ts";
import { newCapture } from "../../src/model/capture.ts";
import { Anonymizer } from "../../src/privacy/anonymize.ts";
import { CATALOGUE } from "../support/fixtures.ts";
import { CASES, LINES } from "./cases.ts";

const boxOf = (sources) => newCapture("live", expandSources(sources));
const anonymized = (sources, choices) => new Anonymizer(CATALOGUE, choices).capture(boxOf(sources));
const textOf = ({ sources }) =>
  Object.values(sources)
    .flatMap(({ lines = [], note = [] }) => lines.concat(note))
    .join("\n");
const listed = (list) => list.split("|").filter(Boolean);

function expectReplaced(sources, gone, stays) {
  const [before, after] = [textOf(boxOf(sources)), textOf(anonymized(sources))];
  for (const name of listed(gone)) {
    expect(before.toLowerCase()).toContain(name.toLowerCase());
    expect(after.toLowerCase()).not.toContain(name.toLowerCase());
  }
  for (const text of listed(stays)) expect(after).toContain(text);
}

describe("replacing names", () => {
  it.each(Object.entries(CASES))("%s", (_name, [sources, gone, stays]) => expectReplaced(sources, gone, stays));

  it.each(LINES)("in the text %j", (line, gone, stays) =>
    expectReplaced({ "from-a-later-release": line }, gone, stays),
  );
});
