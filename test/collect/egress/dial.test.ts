import { describe, expect, it } from "vitest";
import { gateway, HOST, probe } from "../../support/egress.ts";

describe("a host with several addresses", () => {
  const dns = { [HOST]: ["192.0.2.1", "192.0.2.2", "2001:db8::1"] };

  it.each([
    ["2001:db8::1", "ENETUNREACH"],
    ["2001:db8::1", "dropped"],
    ["192.0.2.2", "ECONNREFUSED"],
  ])("is reached at %s when the rest are %s", async (address, rest) => {
    const { attempt } = await probe({ dns, ports: { 443: rest, [`${address}:443`]: await gateway() } });
    expect(attempt).toMatchObject({ outcome: "handshake", address });
  });

  it.each([
    ["refused", "ECONNREFUSED"],
    ["timeout", "dropped"],
  ])("is told of by the one that got furthest: %s", async (outcome, end) => {
    const { attempt } = await probe({ dns, ports: { 443: "ENETUNREACH", "2001:db8::1:443": end } });
    expect(attempt).toMatchObject({ outcome, address: "2001:db8::1" });
  });
});
