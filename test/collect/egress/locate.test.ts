import { describe, expect, it } from "vitest";
import { probe } from "../../support/egress.ts";
import { told } from "../../support/fixtures.ts";

describe("the resolver's search list", () => {
  it.each([
    ["proxy", "search a.test b.test", {}, ["proxy.a.test", "proxy.b.test", "proxy"]],
    ["proxy.ns", "search a.test", {}, ["proxy.ns", "proxy.ns.a.test"]],
    ["proxy.ns", "search a.test. # b\noptions ndots:5", {}, ["proxy.ns.a.test", "proxy.ns"]],
    ["proxy", "search a.test\ndomain b.test", {}, ["proxy.b.test", "proxy"]],
    ["proxy.ns", "search a.test", { LOCALDOMAIN: "c.test", RES_OPTIONS: "ndots:2" }, ["proxy.ns.c.test", "proxy.ns"]],
  ])("is followed for %s with %j and %j", async (name, conf, settings, names) => {
    const environment = { HTTPS_PROXY: `${name}:3128`, ...settings };
    const { questions, report } = await probe({
      targets: ["192.0.2.1"],
      environment,
      files: { "etc/resolv.conf": conf },
    });
    expect(questions).toEqual(names);
    expect(told(report)).toContain(`192.0.2.1 was not tried, since the proxy ${name}:3128 has no address`);
  });

  it("stops at the first name with an address", async () => {
    const dns = { "proxy.a.test": ["192.0.2.9"], "proxy.b.test": ["192.0.2.8"] };
    const { connections } = await probe({ dns, environment: { HTTPS_PROXY: "proxy:1", LOCALDOMAIN: "a.test b.test" } });
    expect(connections).toEqual(["192.0.2.9:1"]);
  });
});
