import { expect, it } from "vitest";
import { profileOf } from "../../../src/audit/profile.ts";
import { ASPECTS_OF_ROW } from "../../../src/report/compare/marks.ts";
import { analysisOf } from "../../support/fixtures.ts";

it("ties rows only to aspects that a profile has", () => {
  const aspects = Object.keys(profileOf(analysisOf("sealed")).aspects);
  expect(aspects).toEqual(expect.arrayContaining(Object.values(ASPECTS_OF_ROW).flat()));
});
