import { createHash, X509Certificate } from "node:crypto";
import { rootCertificates } from "node:tls";
import { describe, expect, it } from "vitest";
import { readTrustStore } from "../../../src/collect/egress/trust.ts";
import { Files } from "../../../src/collect/files.ts";
import { readSources } from "../../../src/collect/read-sources.ts";
import { wasEverPublic } from "../../../src/collect/trust/public-roots.ts";
import { parseCertificates } from "../../../src/formats/pem.ts";
import { certificate } from "../../support/certificates.ts";
import { tree } from "../../support/cli.ts";
import { reportOn, told } from "../../support/fixtures.ts";

const BUNDLE = "etc/ssl/certs/ca-certificates.crt";
const MOZILLA = "usr/share/ca-certificates/mozilla";
const lasting = (name) => certificate(name, { isAuthority: true, expiresInDays: 16 * 365 });
const [shipped, own] = [lasting("Shipped Root"), lasting("Own Root")];
const brief = certificate("Brief Root", { isAuthority: true });

const hash = (algorithm, text, encoding) => createHash(algorithm).update(text).digest(encoding);
const DEBIAN = {
  [`${MOZILLA}/shipped.crt`]: shipped.cert,
  [BUNDLE]: shipped.cert,
  "var/lib/dpkg/info/ca-certificates.md5sums": `${hash("md5", shipped.cert, "hex")}  ${MOZILLA}/shipped.crt\n`,
};
const ALPINE = {
  [BUNDLE]: shipped.cert,
  "etc/ssl/cert.pem": { link: "certs/ca-certificates.crt" },
  "lib/apk/db/installed": `F:etc/ssl/certs\nR:ca-certificates.crt\nZ:Q1${hash("sha1", shipped.cert, "base64")}\n`,
};

/** As `openssl x509 -addtrust serverAuth` writes it. */
function inTrustedForm({ cert }) {
  const bytes = Buffer.concat([new X509Certificate(cert).raw, Buffer.from("300c300a06082b06010505070301", "hex")]);
  return `-----BEGIN TRUSTED CERTIFICATE-----\n${bytes.toString("base64")}\n-----END TRUSTED CERTIFICATE-----\n`;
}

async function look(entries, environment = {}) {
  const files = new Files({ root: tree(entries) });
  let value;
  await readSources({ ids: ["trust"] }, { files, live: { environment } }, (result) => {
    value = result;
  });
  const variables = Object.entries(environment).map((pair) => pair.join("="));
  const { facts } = reportOn({ sources: { trust: value.source, environment: variables.join("\n") } });
  const store = await readTrustStore(files, environment);
  const judge = (issuer) => store.judge([new X509Certificate(certificate("host", { issuer }).cert)]);
  return { source: value.source, authorities: facts.network.authorities, judge };
}

describe("a private root", () => {
  it.each([
    [BUNDLE, shipped.cert + own.cert],
    ["usr/share/ca-certificates/extra/own.crt", own.cert],
    ["etc/pki/trust/anchors/own.pem", own.cert],
    ["etc/pki/ca-trust/source/anchors/own.pem", inTrustedForm(own)],
    [`${MOZILLA}/own.crt`, own.cert],
    [`${MOZILLA}/shipped.crt`, own.cert],
  ])("is found in /%s", async (path, text) => {
    const { authorities, judge } = await look({ ...DEBIAN, [BUNDLE]: own.cert, [path]: text });
    expect(authorities).toMatchObject([{ path: `/${path}`, subject: "Own Root" }]);
    expect(judge(own)).toBe("added");
  });

  it("is found once in the folders of SSL_CERT_DIR", async () => {
    const folder = {
      "opt/ca/own.pem": own.cert,
      "opt/ca/0a1b2c3d.0": { link: "own.pem" },
      "opt/ca/s.pem": shipped.cert,
    };
    const { authorities, judge } = await look({ ...DEBIAN, ...folder }, { SSL_CERT_DIR: "/etc/ssl/certs:/opt/ca/" });
    expect(authorities).toMatchObject([{ path: "/opt/ca/own.pem", variables: ["SSL_CERT_DIR"] }]);
    expect([judge(own), judge(shipped)]).toEqual(["added", "public"]);
  });

  it("is told by its short life in a bundle that has no list to compare with", async () => {
    const path = "/venv/certifi/cacert.pem";
    const entries = { ...DEBIAN, [path.slice(1)]: brief.cert + lasting("Newer Public Root").cert };
    expect((await look(entries, { REQUESTS_CA_BUNDLE: path })).authorities).toMatchObject([{ subject: "Brief Root" }]);
  });

  it.each([
    ["a changed bundle of Alpine's", { ...ALPINE, [BUNDLE]: `${rootCertificates[0]}\n${own.cert}` }],
    ["a bundle of no package, as on NixOS", { [BUNDLE]: `${rootCertificates[0]}\n${own.cert}` }],
  ])("that lasts long leaves the source incomplete, and the report in doubt, in %s", async (_name, entries) => {
    const { source, authorities } = await look(entries);
    expect([source.partial, authorities]).toEqual([true, []]);
    expect(told(reportOn({ sources: { trust: source } }))).toContain("Own Root, which is in no list");
  });

  it("is named with every other in its file", async () => {
    const { authorities } = await look({ ...DEBIAN, [BUNDLE]: own.cert + shipped.cert + brief.cert });
    expect(authorities).toMatchObject([{ subject: "Brief Root", subjects: ["Own Root", "Brief Root"] }]);
  });

  it.each([
    ["added=1 subject=A", ["A"]],
    ["subject=A", ["A"]],
    ["added=2 subject=A", undefined],
    ["", undefined],
  ])("has no list of names in a stored record that lacks some: %s", (fields, subjects) => {
    const { facts } = reportOn({ sources: { trust: `path=/a.crt ${fields}` } });
    expect(facts.network.authorities.map((each) => each.subjects)).toEqual([subjects]);
  });
});

it.each([
  ["Debian's store", DEBIAN],
  ["Alpine's bundle", ALPINE],
  ["a root of Node's in the bundle", { ...DEBIAN, [BUNDLE]: `${shipped.cert}${rootCertificates[0]}\n` }],
  ["a public root in the trusted form", { ...DEBIAN, "etc/pki/trust/anchors/a.pem": inTrustedForm(shipped) }],
])("%s holds no private root", async (_name, entries) => {
  const { source, authorities, judge } = await look(entries);
  expect([source.status, authorities, judge(shipped)]).toEqual(["ok", [], "public"]);
});

it("no root that Node ships lasts under 14 years", () => {
  const years = rootCertificates
    .map((pem) => new X509Certificate(pem))
    .map(({ validFrom, validTo }) => (Date.parse(validTo) - Date.parse(validFrom)) / (365 * 86_400_000));
  expect(Math.min(...years)).toBeGreaterThan(14);
});

it("knows public roots by their digest, and no other", () => {
  const known = rootCertificates.flatMap(parseCertificates).filter(wasEverPublic);
  expect(known.length).toBeGreaterThan(rootCertificates.length * 0.9);
  expect([own, brief].flatMap(({ cert }) => parseCertificates(cert)).filter(wasEverPublic)).toEqual([]);
});
