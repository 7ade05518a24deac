import { expect, it } from "vitest";
import { readCapture } from "../../../src/api.ts";

it("takes off the name that Compose puts before each line", () => {
  expect(readCapture("sandbox  | $ hostname\nsandbox  | box").sources.hostname.lines).toEqual(["box"]);
});
