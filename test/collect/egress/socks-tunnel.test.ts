import { describe, expect, it } from "vitest";
import { socksProxy } from "../../lab/guest/middleboxes.cjs";
import { HOST, listen, probe, toGateway } from "../../support/egress.ts";

describe("through a SOCKS5 proxy", () => {
  async function through(setting, options, dns) {
    const ports = { 1080: await listen(socksProxy(await toGateway(), options)) };
    return probe({ environment: { ALL_PROXY: setting }, ports, dns });
  }

  it.each([
    ["socks5h", {}, `${HOST}:443`, [3, 2, 104, 105]],
    ["socks5", { [HOST]: ["192.0.2.1"] }, "c0000201:443", [1, 0, 0, 0, 0]],
    ["socks5", { [HOST]: ["2001:db8::1"] }, `20010db8${"0".repeat(23)}1:443`, [4, ...Array(16).fill(0)]],
  ])("%s with %j asks for %s", async (scheme, dns, destination, bound) => {
    const asked = (given) => (given === destination ? 0 : 2);
    const setting = `${scheme}://me:p%40ss%20planted@192.0.2.9`;
    const { attempt, report, announcements } = await through(setting, { login: "me:p@ss planted", asked, bound }, dns);
    expect(attempt).toMatchObject({ outcome: "handshake", trust: "added", proxy: "192.0.2.9:1080" });
    expect(JSON.stringify([report, announcements])).not.toContain("planted");
  });

  it("falls back to the other family", async () => {
    const asked = (given) => (given.startsWith("c0") ? 3 : 0);
    const { attempt } = await through("socks5://192.0.2.9", { asked }, { [HOST]: ["192.0.2.1", "2001:db8::1"] });
    expect(attempt.outcome).toBe("handshake");
  });

  it.each([
    ["proxy-auth", "", { login: "me:right" }],
    ["proxy-auth", "me:wrong@", { login: "me:right" }],
    ["bad-proxy", `me:${"x".repeat(256)}@`, { login: "me:right" }],
    ["proxy-refused", "", { asked: () => 2 }],
    ["proxy-failed", "", { asked: () => 4 }],
    ["bad-proxy", "", { bound: [9] }],
  ])("can end as %s", async (outcome, login, options) => {
    expect((await through(`socks5h://${login}192.0.2.9`, options)).attempt.outcome).toBe(outcome);
  });
});
