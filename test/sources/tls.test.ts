import { expect, it } from "vitest";
import { outcomesFor } from "../../src/sources/shared/host-table.ts";
import { reportOn, told } from "../support/fixtures.ts";

const egressWith = (sources) => reportOn({ sources }).facts.egress;
const PROXIED = "proxy=192.0.2.9:3128";

it.each([
  ["port=443 outcome=handshake trust=public", "allowed"],
  ["port=443 outcome=handshake trust=public problem=expired", "allowed"],
  ["port=22 outcome=answered", "allowed"],
  ['port=443 outcome=tls-alert problem="certificate required"', "allowed"],
  ["port=443 outcome=handshake trust=added", "intercepted"],
  ["port=443 outcome=timeout", "refused"],
  ["port=443 outcome=reset", "refused"],
  ["port=443 outcome=blocked", "refused"],
  ["port=5432 outcome=refused", "refused"],
  ["port=5432 outcome=reset", "unclear"],
  ["port=6379 outcome=silent", "unclear"],
  ["port=443 outcome=handshake trust=none", "unclear"],
  ['port=443 outcome=handshake trust=public problem="issued for another name"', "unclear"],
  ['port=443 outcome=tls-alert problem="unrecognized name"', "unclear"],
  ["port=443 outcome=no-address", "unclear"],
  ["port=443 outcome=refused address=0.0.0.0 via=hosts", "unclear"],
  ["port=443 outcome=metadata", "not tried"],
])("a direct attempt with %s is %s", (fields, direct) => {
  expect(egressWith({ tls: `host=a.example.com ${fields}` }).hosts).toMatchObject([{ direct }]);
});

it.each([
  [`${PROXIED} outcome=handshake trust=public`, "allowed"],
  [`${PROXIED} outcome=proxy-refused failedAt=proxy`, "refused"],
  [`${PROXIED} outcome=reset`, "refused"],
  [`${PROXIED} outcome=proxy-failed failedAt=proxy`, "unclear"],
  [`${PROXIED} outcome=proxy-auth failedAt=proxy`, "unclear"],
  [`${PROXIED} outcome=refused failedAt=proxy`, "not tried"],
  ["outcome=bad-proxy", "not tried"],
])("an attempt with %s is %s, and says nothing of the direct way", (fields, proxied) => {
  const egress = egressWith({ tls: `host=a.example.com port=443 ${fields}` });
  expect(outcomesFor(egress, "A.example.com.")).toEqual({ direct: "not tried", proxied });
});

it("takes a name without an address for refused only in a box that has nothing but loopback", () => {
  const directWith = (interfaces) =>
    egressWith({ tls: "host=a.example.com port=443 outcome=no-address", interfaces }).hosts[0].direct;
  expect(["lo", "lo\neth0", { status: "denied" }].map(directWith)).toEqual(["refused", "unclear", "unclear"]);
});

it("lets the widest of several attempts count, and keeps ports apart", () => {
  const tls = ["port=443 outcome=answered", "port=443 survey=yes outcome=timeout", "port=80 outcome=timeout"];
  const egress = egressWith({ tls: tls.map((fields) => `host=2001:db8::1 ${fields}`).join("\n") });
  const targets = ["2001:db8::1", "[2001:DB8::1]:80", "[2001:db8::1]:22", "not a host"];
  expect(targets.map((target) => outcomesFor(egress, target).direct)).toEqual([
    "allowed",
    "refused",
    "not tried",
    "not tried",
  ]);
});

it.each([
  ["HOME", "no proxy"],
  ["HTTP_PROXY=http://192.0.2.9:3128", "not tried"],
  [{ status: "denied" }, "not tried"],
])("with the environment %j, the way through the proxy is: %s", (environment, proxied) => {
  expect(outcomesFor(egressWith({ environment }), "a.example.com")).toEqual({ direct: "not tried", proxied });
});

it("lists the hosts that were only named, briefly in the post and whole in --full", () => {
  const allowed = Array.from({ length: 8 }, (_, i) => `list=1 host=*.h${i}.example.com`).join("\n");
  const report = reportOn({
    sources: {
      tls: `host=pin.example.com port=443 ${PROXIED} outcome=proxy-refused`,
      hosts: "192.0.2.1 pin.example.com",
      environment: "HTTPS_PROXY=http://192.0.2.9:3128\nX_BASE_URL=http://<secret>@base.example.com:8080/v1",
      "allow-lists": allowed,
    },
  });
  const rows = report.facts.egress.hosts.map(({ host, port, namedBy }) => `${host}:${port} ${namedBy}`);
  expect([...rows.slice(0, 3), rows.at(-1)]).toEqual([
    "pin.example.com:443 request,/etc/hosts",
    "base.example.com:8080 X_BASE_URL",
    "*.h0.example.com:443 allow-list",
    "*.h7.example.com:443 allow-list",
  ]);
  expect(told(report)).toMatch(/pin\.example\.com +\| not tried +\| refused .*lists 4 more hosts/s);
  expect(told(report, { full: true })).toMatch(/h7\.example\.com +\| not tried +\| not tried +\| allow-list/);
});

it.each([
  [`${PROXIED} outcome=proxy-refused`, 443],
  [`${PROXIED} outcome=handshake`, 443],
  ["outcome=handshake", 22],
])("gives no policy that a host of --tls disproves: %s", (survey, port) => {
  const tls = `host=example.com port=443 survey=yes ${survey}`;
  expect(egressWith({ tls }).policy).toBeDefined();
  expect(
    egressWith({ tls: `${tls}\nhost=b.example.com port=${port} outcome=answered address=192.0.2.7` }).policy,
  ).toBeUndefined();
});
