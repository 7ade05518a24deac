import { expect, it } from "vitest";
import { glob } from "../../src/util/glob.ts";

it.each([
  ["*.metal-*", "m7i.metal-24xl", true],
  ["a*b*c", "abcb", false],
  ["V0[0-9][0-9]", "V012", true],
  ["V0[0-9]", "V0a", false],
  ["a?c", "ac", false],
  ["[", "[", true],
  ["*", "", true],
  [`${"*a".repeat(90)}b`, "a".repeat(8000), false],
])("glob %#", (pattern, text, matches) => expect(glob(pattern, text)).toBe(matches));
