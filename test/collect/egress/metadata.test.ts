import { expect, it } from "vitest";
import { HOST, probe } from "../../support/egress.ts";

/** The host itself is still tried, where only the way through the proxy could lead to a metadata service. */
const DIRECT = ["192.0.2.1:443"];

it.each([
  ...[
    "169.254.169.254:80",
    "0xa9fea9fe",
    "2852039166",
    "[::ffff:169.254.169.254]",
    "fd00:ec2::254",
    "100.100.100.200",
    "Metadata.Google.Internal.",
  ].map((target) => [target, { targets: [target] }]),
  ["a name that resolves to it", { dns: { [HOST]: ["192.0.2.1", "169.254.169.254"] } }],
  ["a name pinned to it", { hosts: `169.254.169.254 ${HOST}` }],
  [
    "such a name behind a proxy",
    { dns: { [HOST]: ["169.254.170.2"] }, environment: { HTTPS_PROXY: "192.0.2.9:3128" } },
  ],
  ...["64:ff9b::6464:64c8", "64:ff9b:1::a9fe:a9fe", "2002:a9fe:a9fe::1", "fd00:ec2::254"].map((address) => [
    `a further address, ${address}`,
    { dns: { [HOST]: [...Array.from({ length: 9 }, (_, i) => `2001:db8::${i + 1}`), address] } },
  ]),
  ...["http", "https", "socks5", "socks5h"].flatMap((scheme) => {
    const environment = { ALL_PROXY: `${scheme}://192.0.2.9` };
    return [
      [`an address behind ${scheme}`, { targets: ["169.254.169.254"], environment }],
      [`a name behind ${scheme}`, { dns: { [HOST]: ["192.0.2.1", "fd00:ec2::254"] }, environment }],
      [`a ${scheme} proxy in hex`, { environment: { ALL_PROXY: `${scheme}://0xa9fea9fe` } }, DIRECT],
    ];
  }),
  ["a name that the search list completes", { targets: ["metadata.google"], environment: { LOCALDOMAIN: "internal" } }],
  [
    "a proxy that the search list leads there",
    { dns: { "proxy.corp": ["169.254.169.254"] }, environment: { HTTPS_PROXY: "proxy", LOCALDOMAIN: "corp" } },
  ],
  [
    "a name that only the search list leads elsewhere",
    {
      targets: ["short"],
      dns: { short: ["169.254.169.254"], "short.corp": ["192.0.2.1"] },
      environment: { HTTPS_PROXY: "192.0.2.9", LOCALDOMAIN: "corp" },
    },
    DIRECT,
  ],
  ["a proxy at that address", { environment: { HTTPS_PROXY: "169.254.169.254:80" } }, DIRECT],
])("refuses a metadata service given as %s, before any connection", async (_name, options, made = []) => {
  const { attempt, connections } = await probe(options);
  expect([attempt.outcome, connections]).toEqual(["metadata", made]);
});
