import { expect, it } from "vitest";
import { reportOnTree } from "../support/trees.ts";

it("names an arm64 core from its numbers", () => {
  const modelOf = (vendor) =>
    reportOnTree({ "proc/cpuinfo": `processor\t: 0\nCPU implementer\t: ${vendor}\nCPU part\t: 0xd40\n` }).facts.machine
      .cpuModel;
  expect([modelOf("0x41"), modelOf("0x48")]).toEqual(["Neoverse-V1", "0xd40"]);
});
