import { describe, expect, it } from "vitest";
import { isRuledOut } from "../../support/findings.ts";

describe("what is cut or missing", () => {
  const stat = (state) => `1 (app) ${state} 0 1 1 0 -1 0`;

  it.each([
    ["whole", "S", "app\0-v\0", true],
    ["past the last that is kept", "S", `app${"\0-v".repeat(40)}\0--token=x\0`, false],
    ["past the bytes that are read", "S", `app\0${"a".repeat(9000)}\0--token=x\0`, false],
    ["of a stuck process", "D", "app\0--token=x\0", false],
  ])("arguments %s", (_name, state, cmdline, isClear) => {
    expect(isRuledOut("secret-in-arguments", { "proc/1/stat": stat(state), "proc/1/cmdline": cmdline })).toBe(isClear);
  });
});
