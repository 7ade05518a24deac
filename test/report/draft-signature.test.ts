import { describe, expect, it } from "vitest";
import { analyzeCapture } from "../../src/analyze/analyze.ts";
import { analyze, readSignatures } from "../../src/api.ts";
import { draftSignature } from "../../src/report/draft-signature.ts";
import { file, guestscope } from "../support/cli.ts";
import { CATALOGUE, captureOf, FIXTURES, fixture } from "../support/fixtures.ts";

describe("--draft-signature", () => {
  const draftOf = (name) => draftSignature(analyzeCapture(captureOf(fixture(name)), CATALOGUE), CATALOGUE);

  // `resident` is a later look at the guest of `sealed`.
  it.each([["sealed", "resident"], ["rented"], ["gate"]])(
    "drafts one that loads, and names %s and no other box",
    (...names) => {
      const [name] = names;
      const signatures = readSignatures(draftOf(name));
      const isNamed = (entry) =>
        analyze(captureOf(entry), { signatures }).verdict.platforms.some(({ id }) => id === signatures[0].id);
      expect(FIXTURES.filter(isNamed).map((entry) => entry.name)).toEqual(names);
    },
  );

  it("refuses a box with nothing distinctive", () => {
    expect(guestscope(["report", file("$ uname -r\n6.1.0\n"), "--draft-signature"])).toMatchObject({
      code: 2,
      err: expect.stringContaining("too little in this box is distinctive"),
    });
  });
});
