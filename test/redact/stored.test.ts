import fc from "fast-check";
import { expect, it } from "vitest";
import { readCapture } from "../../src/api.ts";
import { planFor } from "../../src/catalogue/plan.ts";
import { expandSources } from "../../src/input/examples.ts";
import { newCapture } from "../../src/model/capture.ts";
import { formatRecord } from "../../src/model/records.ts";
import { redactStored } from "../../src/redact/stored.ts";
import { redactBootLine, redactCommand, redactVariable } from "../../src/redact/words.ts";
import { CATALOGUE } from "../support/fixtures.ts";

it.each([
  ["kernel-version", "Linux version 6.1.0 (ada@example.com) #1 SMP", "Linux version 6.1.0 (<redacted>) #1 SMP"],
  ["environment", "OPENAI_BASE_URL=https://h.example/v1/layoffs", "OPENAI_BASE_URL=https://h.example/v1/<redacted>"],
  ["processes", 'pid=7 args="a <redacted> https://h.example/ --x" uid=0', 'pid=7 args="a <redacted> --x" uid=0'],
  ["cmdline", "-- --url https://cat-dog.loca.lt/api", "-- --url https://<redacted>.loca.lt/api"],
  ["hosts", "10.0.0.1 cat-dog.ngrok.io", "10.0.0.1 <redacted>.ngrok.io"],
])("masks what an earlier release left in %s, and does so only once", (id, stored, masked) => {
  const capture = readCapture(JSON.stringify(newCapture("live", expandSources({ [id]: stored }))));
  expect(capture.sources[id].lines).toEqual([masked]);
  expect(readCapture(JSON.stringify(capture))).toEqual(capture);
});

it("leaves what today's scan stores as it is, so that a replay agrees with the scan", () => {
  const plan = planFor(CATALOGUE);
  const pieces = "-p --url --x = : / @ . ? https:// https:// abc v1 api .loca.lt/ 10.0.0.1 KEY sk-0123456789abc".split(
    " ",
  );
  const word = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(""));
  const isUnchanged = (words) => {
    const capture = newCapture(
      "live",
      expandSources({
        processes: formatRecord({ pid: 7, args: redactCommand(["agent", ...words], plan) }),
        cmdline: redactBootLine(`-- ${words.join(" ")}`, plan),
        environment: redactVariable("HTTPS_PROXY", words[0], plan),
      }),
    );
    expect(redactStored(capture, plan)).toEqual(capture);
  };
  fc.assert(fc.property(fc.array(word, { minLength: 1, maxLength: 5 }), isUnchanged), { seed: 1, numRuns: 3000 });
});
