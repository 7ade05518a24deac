import { generateKeyPairSync, sign } from "node:crypto";

// A few lines of DER, so that the tests need no openssl and hold no private key.
function lengthBytes(length) {
  if (length < 128) return [length];
  return length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
}
const der = (tag, ...parts) => {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([tag, ...lengthBytes(body.length)]), body]);
};
const sequence = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(6, Buffer.from(hex, "hex"));
const name = (common) => sequence(der(0x31, sequence(oid("550403"), der(12, common))));
const time = (days) =>
  der(0x17, `${new Date(Date.now() + days * 86_400_000).toISOString().replace(/\D/g, "").slice(2, 14)}Z`);
const ECDSA_WITH_SHA256 = sequence(oid("2a8648ce3d040302"));
const IS_AUTHORITY = sequence(oid("551d13"), der(4, sequence(der(1, [255]))));

/** A certificate for a host, or with `isAuthority` a CA. Without an issuer it signs itself. `keyOf` cross-signs another. */
export function certificate(subject, { issuer, isAuthority = false, expiresInDays = 30, keyOf } = {}) {
  const { publicKey, privateKey } = keyOf ?? generateKeyPairSync("ec", { namedCurve: "P-256" });
  const signer = issuer ?? { subject, privateKey };
  const extension = isAuthority ? IS_AUTHORITY : sequence(oid("551d11"), der(4, sequence(der(0x82, subject))));
  const body = sequence(
    der(0xa0, der(2, [2])),
    der(2, [1]),
    ECDSA_WITH_SHA256,
    name(signer.subject),
    sequence(time(-60), time(expiresInDays)),
    name(subject),
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(extension)),
  );
  const whole = sequence(body, ECDSA_WITH_SHA256, der(3, [0], sign("sha256", body, signer.privateKey)));
  const cert = `-----BEGIN CERTIFICATE-----\n${whole
    .toString("base64")
    .match(/.{1,64}/g)
    .join("\n")}\n-----END CERTIFICATE-----\n`;
  return { subject, publicKey, privateKey, cert, key: privateKey.export({ type: "pkcs8", format: "pem" }) };
}
