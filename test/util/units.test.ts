import { expect, it } from "vitest";
import { formatSize, parseSize } from "../../src/util/units.ts";

it("writes and reads sizes as lsblk does", () => {
  expect(["45.6M", "256G", "7,3G", "7.8Gi"].map((text) => formatSize(parseSize(text)))).toEqual([
    "45.6M",
    "256G",
    "7.3G",
    "7.8G",
  ]);
});
