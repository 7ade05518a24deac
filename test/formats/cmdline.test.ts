import { describe, expect, it } from "vitest";
import { mmioSlots, parseBootLine } from "../../src/formats/cmdline.ts";

describe("the boot line", () => {
  it.each([
    ['a="b c" "d=e f"', ["a=b c", "d=e f"], []],
    ["a 'b c'", ["a", "'b", "c'"], []],
    ['a="runs to the end -- x', ["a=runs to the end -- x"], []],
    ["pci=off pci=off -- --port 1 -- x", ["pci=off", "pci=off"], ["--port", "1", "--", "x"]],
  ])("%s", (line, kernel, init) => expect(parseBootLine(line)).toEqual({ kernel, init }));

  it("takes 4K, 4096 and 0x1000 for one size, and - for _", () => {
    const line =
      "virtio_mmio.device=4K@0xd0000000:5 virtio-mmio.device=4096@0xd0001000:6 virtio_mmio.device=0x1000@0xd0002000:7";
    expect(mmioSlots(parseBootLine(line)).map(({ size }) => size)).toEqual([4096, 4096, 4096]);
  });
});
