import { expect, it } from "vitest";
import { reportOnText } from "../../support/transcripts.ts";

it("keeps apart the rows of a boot line that was broken by hand at a terminal's width", () => {
  const first = `console=ttyS0 panic=1 ${"quiet ".repeat(7)}reboot=k`;
  const { kernel } = reportOnText(`${first}\nvirtio_mmio.device=4K@0xd0000000:5`).facts.machine.bootLine;
  expect([first.length, ...kernel.slice(-2)]).toEqual([72, "reboot=k", "virtio_mmio.device=4K@0xd0000000:5"]);
});
