import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { analyzeCapture } from "../src/analyze/analyze.ts";
import { analyze, InputError, readCapture, readSignatures, render } from "../src/api.ts";
import { diffBoxes } from "../src/audit/diff.ts";
import { loadPolicy } from "../src/audit/load-policy.ts";
import { starterPolicy } from "../src/audit/starter-policy.ts";
import { buildCatalogue } from "../src/catalogue/catalogue.ts";
import { planFor } from "../src/catalogue/plan.ts";
import { redactStored } from "../src/redact/stored.ts";
import { toDiffReport } from "../src/report/diff/document.ts";
import { toJson } from "../src/report/render/escape.ts";
import { captureOf, FIXTURES, fixture } from "./support/fixtures.ts";
import { hostileCapture, hostileText } from "./support/hostile.ts";

// FUZZ_RUNS=100000 FUZZ_SEED=2 npx vitest run fuzzing  fuzzes at length.
const SETTINGS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 150) };
const TIMEOUT = Math.max(60_000, SETTINGS.numRuns * 200);
const FORMATS = ["text", "md", "json", "html"];
const CAPTURES = FIXTURES.map(captureOf);
const analysed = (capture) => analyzeCapture(capture, buildCatalogue());
const holds = (name, arbitrary, check) => it(name, () => fc.assert(fc.property(arbitrary, check), SETTINGS), TIMEOUT);

/** Real text with pieces cut out, repeated or replaced, which reaches deeper into a parser than noise does. */
function mutated(texts) {
  const insertion = fc.oneof(
    hostileText,
    fc.constantFrom(
      "\n",
      "=",
      " ",
      "0",
      "-1",
      "1e999",
      "9".repeat(30),
      "__proto__",
      "constructor",
      "/",
      ":",
      ",",
      "...",
    ),
  );
  const edit = fc.tuple(fc.nat(), fc.nat(20), insertion);
  return fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { maxLength: 8 }))
    .map(([text, edits]) =>
      edits.reduce(
        (result, [at, length, put]) =>
          result.slice(0, at % (result.length + 1)) + put + result.slice((at % (result.length + 1)) + length),
        text,
      ),
    );
}

function orRefusal(work) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

describe("no parser throws anything but a refusal", () => {
  const transcripts = [
    ...FIXTURES.flatMap(({ transcript }) => transcript ?? []),
    ...["muse", "instinct"].map((name) => render(analyze(captureOf(fixture(name))), "md")),
  ];
  holds("on a transcript", mutated(transcripts), (text) => orRefusal(() => render(analyze(readCapture(text)))));
  holds("on bytes", fc.uint8Array({ maxLength: 300 }), (bytes) => orRefusal(() => readCapture(bytes)));

  const damaged = fc.constantFrom(...CAPTURES).chain((capture) => {
    const texts = Object.entries(capture.sources).map(([id, { lines = [] }]) => [
      id,
      mutated([lines.join("\n")]).map((text) => ({ status: "ok", lines: text.split("\n") })),
    ]);
    return fc.record(Object.fromEntries(texts)).map((sources) => [capture, { ...capture, sources }]);
  });
  holds("on a capture whose every source is damaged", damaged, ([intact, capture]) => {
    const report = analyze(capture);
    for (const format of FORMATS) expect(render(report, format)).not.toBe("");
    toDiffReport(diffBoxes(analysed(intact), analysed(capture)));
    orRefusal(() => starterPolicy([analysed(capture)]));
  });

  const policy = starterPolicy([analysed(captureOf(fixture("muse")))]).text;
  holds("on a policy or signature file", mutated([policy, JSON.stringify(buildCatalogue().platforms[0])]), (text) => {
    orRefusal(() => loadPolicy(text, "policy", buildCatalogue()));
    orRefusal(() => readSignatures(text));
  });
});

describe("collected text stays text", () => {
  const markdown = new MarkdownIt({ html: true, linkify: false });
  const tagsOf = (html) => [...new Set(html.match(/<\/?[a-z][a-z0-9]*|<!--/gi))].sort();
  const plain = analyze(hostileCapture("plain"));

  holds("in a terminal", hostileText, (text) => {
    for (const format of FORMATS)
      expect(render(analyze(hostileCapture(text)), format)).not.toMatch(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/u);
    expect(
      render(analyze(hostileCapture(text)))
        .split("\n")
        // A single word is never cut, however long it is.
        .filter((line) => [...line].length > 80 && /\S +\S/.test(line.replace(/^- /, ""))),
    ).toEqual([]);
  });

  holds("in Markdown and HTML, where it adds no element, row or cell", hostileText, (text) => {
    const report = analyze(hostileCapture(text));
    const [rendered, expected] = [report, plain].map((either) => markdown.render(render(either, "md")));
    expect(tagsOf(rendered)).toEqual(tagsOf(expected));
    expect(rendered.match(/<(?:h\d|pre|table|strong|em)\b/g)).toEqual(
      expected.match(/<(?:h\d|pre|table|strong|em)\b/g),
    );
    expect(tagsOf(render(report, "html"))).toEqual(tagsOf(render(plain, "html")));
  });
});

holds(
  "a capture survives a round trip",
  fc.oneof(fc.constantFrom(...CAPTURES), hostileText.map(hostileCapture)),
  (capture) => {
    // Hostile text was never masked, so reading masks its URLs.
    const expected = CAPTURES.includes(capture) ? capture : redactStored(capture, planFor(buildCatalogue()));
    expect(readCapture(Buffer.from(toJson(capture)))).toEqual(expected);
  },
);
