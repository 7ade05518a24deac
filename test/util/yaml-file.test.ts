import { expect, it } from "vitest";
import { readSignatures } from "../../src/api.ts";

it.each([
  [
    "an alias bomb",
    `a: &a [x,x,x,x,x,x,x,x]\n${[..."bcdefghij"].map((key, i) => `${key}: &${key} [${`*${"abcdefghij"[i]},`.repeat(9)}]`).join("\n")}`,
    /alias count/,
  ],
  ["a loop", "kind: vmm\na: &a [*a]", /nested deeper/],
  ["deep brackets", "[".repeat(100_000), /nested deeper/],
  ["deep indentation", Array.from({ length: 600 }, (_, i) => `${" ".repeat(i)}a:`).join("\n"), /nested deeper/],
  ["too much", "#".repeat(300_000), /larger than the limit/],
])("%s cannot hang it", (_name, text, message) => expect(() => readSignatures(text)).toThrow(message));
