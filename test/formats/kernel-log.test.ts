import { expect, it } from "vitest";
import { parseKmsgRecord } from "../../src/formats/kernel-log.ts";

it("reads a kmsg record without its continuation lines", () => {
  expect(parseKmsgRecord("6,339,5140900,-;Run /init as init process\n SUBSYSTEM=x")).toEqual({
    seconds: 5.1409,
    isFromUserSpace: false,
    message: "Run /init as init process",
  });
});
