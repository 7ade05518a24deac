import { expect, it } from "vitest";
import { reportOn, row, told } from "../../support/fixtures.ts";

const REACHED = "host=pkgs.example port=443 outcome=handshake address=192.0.2.7 trust=public";

it("names the hosts that a filtering proxy admits, beside those that it refuses", () => {
  const tls = `${REACHED} proxy=p:3128\nhost=example.com port=443 survey=yes outcome=proxy-refused proxy=p:3128`;
  expect(told(reportOn("rented", { tls }))).toMatch(
    /pkgs\.example +\| not tried +\| allowed .*example\.com +\| not tried +\| refused .*The proxy filters by host/s,
  );
});

it("does not call a box closed if --tls got out of it", () => {
  const survey = "host=example.com port=443 survey=yes outcome=timeout";
  expect(reportOn("rented", { tls: survey }).facts.egress.policy).toBe("closed");
  const report = reportOn("rented", { tls: `${REACHED}\n${survey}` });
  expect([report.facts.egress.policy, row(report, "egress")]).toEqual([undefined, "Reaches pkgs.example"]);
});

it("takes only a model's host in /etc/hosts for a sign of a gateway", () => {
  const withPin = (name) => told(reportOn({ transcript: `$ cat /etc/hosts\n10.0.0.5 ${name}` }));
  expect(withPin("api.openai.com")).toContain("gateway");
  expect(withPin("wiki.example.org")).not.toContain("gateway");
});

it("claims a private authority only if it read one", () => {
  const post = told(reportOn({ transcript: "$ env\nCURL_CA_BUNDLE=/opt/tool/roots.pem" }));
  expect(post).toContain("could hold a private authority");
  expect(post).not.toContain("trusts a private");
});
