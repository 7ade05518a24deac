import { expect, it } from "vitest";
import { paragraph, section } from "../../../src/report/document.ts";
import { escapeInvisible, toJson } from "../../../src/report/render/escape.ts";
import { markdownSections } from "../../../src/report/render/markdown.ts";

it.each(["::error::x", "a ::add-mask::x", "::set-output name=a::b", "##[error]y", "##vso[task.complete]"])(
  "a CI runner would not obey %s",
  (text) => {
    expect(escapeInvisible(text) + toJson(text)).not.toMatch(/::(?:error|add-mask|set-output)|##(?:vso)?\[/);
    expect(JSON.parse(toJson(text))).toBe(text);
  },
);

it.each(["::1 localhost", "fe80::abcd::", "ip=10.0.0.2::10.0.0.1:::eth0:off", "std::io::Error"])(
  "%s is left alone",
  (text) => {
    expect(escapeInvisible(text)).toBe(text);
  },
);

it("sets a mention or a mail address as code, so that GitHub links neither", () => {
  expect(markdownSections([section(undefined, [paragraph("Ask @ada or ada@example.com now")])])).toBe(
    "Ask `@ada` or `ada@example.com` now",
  );
});
