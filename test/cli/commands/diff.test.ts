import { describe, expect, it } from "vitest";
import { guestscope } from "../../support/cli.ts";
import { capturedPath } from "../../support/fixtures.ts";

describe("diff", () => {
  it("exits 0 for the same and 1 for a change", () => {
    expect(guestscope(["diff", capturedPath("sealed"), capturedPath("sealed")])).toMatchObject({
      code: 0,
      out: expect.stringContaining("The box is the same."),
    });
    expect(guestscope(["diff", capturedPath("sealed"), capturedPath("resident")])).toMatchObject({
      code: 1,
      out: expect.stringMatching(/layout +changed/),
    });
  });
});
