import ipaddr from "ipaddr.js";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Strict, since ipaddr.js would take `1234` for an address. */
function parseIpv4(text: string): Address | undefined {
  const octets = text.split(".").map(Number);
  const isValid = octets.length === 4 && octets.map((octet) => octet & 0xff).join(".") === text;
  return isValid ? new ipaddr.IPv4(octets) : undefined;
}

function parseIpv6(text: string): Address | undefined {
  // The kernel spells all eight groups out, and ipaddr.js's own parser is slow to start.
  const groups = text.split(":").map((group) => Number.parseInt(group, 16) & 0xffff);
  const isSpeltOut =
    groups.length === 8 && groups.map((group) => group.toString(16).padStart(4, "0")).join(":") === text;
  if (!isSpeltOut) return ipaddr.IPv6.isValid(text) ? ipaddr.process(text) : undefined;
  const address = new ipaddr.IPv6(groups);
  return address.isIPv4MappedAddress() ? address.toIPv4Address() : address;
}

export function parseAddress(text: string): Address | undefined {
  return text.includes(":") ? parseIpv6(text) : parseIpv4(text);
}

export function isInRange(text: string, range: string): boolean {
  const address = parseAddress(text);
  const [base = "", bits] = range.split("/");
  const network = parseAddress(base);
  if (!address || address.kind() !== network?.kind()) return false;
  const width = address.kind() === "ipv4" ? 32 : 128;
  const prefix = bits === undefined ? width : Number(bits);
  return prefix >= 0 && prefix <= width && address.match(network, prefix);
}

export const SYNTHETIC_RANGE = "198.18.0.0/15";

/** ipaddr.js calls all of these "reserved", and the difference matters here. */
const SPECIAL_RANGES: Record<string, string> = {
  "192.0.2.0/24": "documentation (RFC 5737)",
  "198.51.100.0/24": "documentation (RFC 5737)",
  "203.0.113.0/24": "documentation (RFC 5737)",
  "2001:db8::/32": "documentation (RFC 3849)",
  [SYNTHETIC_RANGE]: "benchmarking (RFC 2544)",
};

const RANGE_NAMES: Record<string, string> = {
  unicast: "public",
  private: "private",
  uniqueLocal: "private",
  linkLocal: "link-local",
  loopback: "loopback",
  carrierGradeNat: "carrier-grade NAT",
  unspecified: "unspecified",
};

export function addressKind(text: string): string {
  const range = parseAddress(text)?.range();
  if (!range) return "not an address";
  const special = (): string | undefined => Object.entries(SPECIAL_RANGES).find(([cidr]) => isInRange(text, cidr))?.[1];
  return RANGE_NAMES[range] ?? special() ?? "reserved";
}

export function shortAddress(text: string): string {
  return text.includes(":") ? (parseAddress(text)?.toString() ?? text) : text;
}
