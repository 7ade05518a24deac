import { expect, it } from "vitest";
import { namedResults } from "../../../src/report/check/names.ts";

it("numbers results that would share a name, even if one is already called so", () => {
  const results = ["a", "a #2", "a", "a #2", "a"].map((expected) => ({ expectation: "k", expected }));
  expect(namedResults(results).map(([name]) => name)).toEqual(["k: a", "k: a #2", "k: a #3", "k: a #2 #2", "k: a #4"]);
});
