import { describe, expect, it } from "vitest";
import { guestscope } from "../support/cli.ts";
import { CAPTURE_PATH } from "../support/samples.ts";

describe("the text report", () => {
  it.each([
    [{}, false],
    [{ FORCE_COLOR: "1" }, true],
    [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
  ])("with %j has colour: %s", (env, hasColour) =>
    expect(guestscope(["report", CAPTURE_PATH], { env }).out.includes("\x1b[")).toBe(hasColour),
  );
});
