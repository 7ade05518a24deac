const CERTIFICATE = /-----BEGIN (TRUSTED |X509 )?CERTIFICATE-----([^-]*)/g;

/** OpenSSL's TRUSTED CERTIFICATE is a certificate followed by trust settings. The DER length says where it ends. */
function withoutTrustSettings(base64: string): string {
  const bytes = Buffer.from(base64, "base64");
  const lengthBytes = (bytes[1] ?? 0) - 0x80;
  if (lengthBytes < 1 || lengthBytes > 3 || bytes.length < 2 + lengthBytes) return base64;
  return bytes.toString("base64", 0, 2 + lengthBytes + bytes.readUIntBE(2, lengthBytes));
}

/** Each certificate in PEM text, as bare base64. Keys and anything else are ignored. */
export function parseCertificates(text: string): string[] {
  return [...text.matchAll(CERTIFICATE)].map(([, form, body = ""]) => {
    const base64 = body.replace(/\s/g, "");
    return form === "TRUSTED " ? withoutTrustSettings(base64) : base64;
  });
}
