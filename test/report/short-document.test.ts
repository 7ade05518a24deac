import { describe, expect, it } from "vitest";
import { render } from "../../src/api.ts";
import { guestscope } from "../support/cli.ts";
import { FIXTURES, reportOn } from "../support/fixtures.ts";
import { CAPTURE_PATH } from "../support/samples.ts";

describe("the text report", () => {
  it("fits 80 columns for every fixture, and opens with the answer", () => {
    for (const { name } of FIXTURES) {
      const lines = render(reportOn(name)).split("\n");
      expect(
        lines.filter((line) => line.length > 80),
        name,
      ).toEqual([]);
      expect(lines[0], name).toMatch(/^This is |^Nothing /);
    }
  });
});

it("fits the default text report on a screen", () => {
  expect(guestscope(["report", CAPTURE_PATH]).out.split("\n").length).toBeLessThan(30);
  expect(guestscope(["report", CAPTURE_PATH, "--full"]).out).toContain("Appendix: the signals");
});
