import { expect, it } from "vitest";
import { readLinkage } from "../../src/formats/elf.ts";

it("reads no libraries from a cut or hostile ELF header", () => {
  const hostile = Buffer.concat([Buffer.from("\x7fELF\x02\x01", "latin1"), Buffer.alloc(200, 0xff)]);
  for (const length of [0, 6, 63, 64, 206]) {
    const readAt = (at, most) => hostile.subarray(0, length).subarray(at, at + most);
    expect(readLinkage(readAt)).toEqual({ needed: [], folders: [] });
  }
});
