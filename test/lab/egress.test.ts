import { beforeAll, describe, expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { told } from "../support/fixtures.ts";
import { boot } from "./guest.ts";
import { breaches } from "./traces.ts";

describe("a guest with mock servers and proxies", () => {
  let guest;
  const authorities = ({ facts }) => facts.network.authorities;
  const collected = (name) => analyze(readCapture(guest.text(`${name}.out`)));
  beforeAll(async () => {
    guest = await boot("egress");
  });

  it.each([
    ["all-proxy", "proxy-only", { proxy: "203.0.113.20:1080" }],
    ["socks", "proxy-only", { proxy: "203.0.113.20:1081" }],
    ["short-name", "proxy-only", { proxy: "proxy:1080" }],
    ["ipv6", "open", { address: "2001:db8::10" }],
  ])("%s: gets out where curl does", (name, policy, route) => {
    const { egress } = guest.json(`${name}.out`).facts;
    expect(guest.text(`${name}-curl.out`)).toBe("204");
    expect(egress.policy).toBe(policy);
    expect(egress.attempts[0]).toMatchObject({ ...route, outcome: "handshake", trust: "added" });
  });

  it.each([
    ["other-scheme", undefined, /not clear whether traffic.*its scheme is not/],
    ["interim-reply", "proxy-only", /intercepts TLS to example\.com/],
    ["allow-list", "proxy-filtered", /refused by the proxy \(HTTP 403\)/],
    ["firewall-page", "443-only", /example\.com:80 .*was answered by a filter's page \(HTTP 403\)/],
    ["alert", undefined, /TLS alert \(unrecognized name\)/],
    ["closed", "closed", /No attempt to reach beyond the box got through/],
  ])("%s: the policy is %s", (name, policy, words) => {
    const report = guest.json(`${name}.out`);
    expect(report.facts.egress.policy).toBe(policy);
    expect(told(report, { full: true })).toMatch(words);
  });

  it.each([
    ["bypassed", "intercepted", "refused"],
    ["exempt", "refused", "intercepted"],
    ["both-open", "allowed", "allowed"],
    ["both-closed", "refused", "refused"],
  ])("%s: the table says, as curl finds, %s directly and %s through the proxy", (name, direct, proxied) => {
    const gotThrough = (way, roots) => guest.text(`${name}-${way}-${roots}.code`).trim() === "0";
    const byCurl = (way) => {
      if (gotThrough(way, "shipped")) return "allowed";
      return gotThrough(way, "box") ? "intercepted" : "refused";
    };
    expect([byCurl("direct"), byCurl("proxied")]).toEqual([direct, proxied]);
    expect(guest.json(`${name}.out`).facts.egress.hosts).toMatchObject([{ host: "example.com", direct, proxied }]);
  });

  it("looks for the proxy along the search list, and for example.com only as it stands", () => {
    const questions = [...new Set(guest.text("questions").trim().split("\n"))];
    expect(questions).toEqual(["example.com", "proxy.other.local", "proxy.team.svc.cluster.local"]);
  });

  it("shows the SOCKS password nowhere", () => {
    expect(guest.text("socks.out") + guest.text("socks.err")).not.toContain("canary");
  });

  it("finds no private CA in Debian's own store", () => {
    expect([guest.json("other-scheme.out"), collected("stock-collector")].map(authorities)).toEqual([[], []]);
  });

  it("finds a root that is planted, one in SSL_CERT_DIR and one that is appended", () => {
    const found = authorities(guest.json("closed.out"));
    expect(found).toMatchObject([
      { subject: "Planted Root", path: "/usr/share/ca-certificates/mozilla/Planted.crt" },
      { subject: "Folder Root", path: "/run/certs/root.pem", variables: ["SSL_CERT_DIR"] },
      { subject: "Appended Root", path: "/etc/ssl/certs/ca-certificates.crt" },
    ]);
    const paths = (list) => list.map(({ path }) => path).sort();
    expect(paths(authorities(collected("added-collector")))).toEqual(paths(found));
  });

  it("connects nowhere and writes nothing in a default scan, with a proxy set", () => {
    const trace = guest.text("scan.trace");
    expect(trace).toContain("/etc/ssl/certs/ca-certificates.crt");
    expect(breaches(trace)).toEqual([]);
  });
});
