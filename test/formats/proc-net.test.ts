import { expect, it } from "vitest";
import { decodeAddress, parseRoute } from "../../src/formats/proc-net.ts";

it("reads /proc/net's addresses and routes", () => {
  expect(decodeAddress("0100007F")).toBe("127.0.0.1");
  expect(decodeAddress("00000000000000000000000001000000")).toBe("0000:0000:0000:0000:0000:0000:0000:0001");
  expect(parseRoute("eth0 00000000 010200C0 0003 0 0 0 00000000 0 0 0")).toEqual({
    to: "default",
    via: "192.0.2.1",
    device: "eth0",
  });
  expect(parseRoute("eth0 1400FEA9 00000000 0001 0 0 0 FCFFFFFF 0 0 0")).toEqual({
    to: "169.254.0.20/30",
    device: "eth0",
  });
});
