import ipaddr from "ipaddr.js";
import { unlessItThrows } from "../util/errors.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Checked first, because ipaddr.js also accepts forms such as `1234`. */
const DOTTED_QUAD = /^(?:(?:0|[1-9]\d{0,2})\.){3}(?:0|[1-9]\d{0,2})$/;

/** The form in /proc. ipaddr.js would compile its large patterns for it, which takes a millisecond of every scan. */
const EIGHT_GROUPS = /^(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}$/i;

export const SYNTHETIC_RANGE = "198.18.0.0/15";

/** ipaddr.js calls all of these "reserved", and the difference matters here. */
const SPECIAL_RANGES: [cidr: string, name: string][] = [
  ["192.0.2.0/24", "documentation (RFC 5737)"],
  ["198.51.100.0/24", "documentation (RFC 5737)"],
  ["203.0.113.0/24", "documentation (RFC 5737)"],
  ["2001:db8::/32", "documentation (RFC 3849)"],
  [SYNTHETIC_RANGE, "benchmarking (RFC 2544)"],
];

/** A multicast and a documentation range, in which no box has its address. They stand in for public addresses. */
const STAND_IN_RANGES = ["233.252.0.0/14", "3fff:0:0:0:0:0:0:0/96"].map(rangeMatcher);

const RANGE_NAMES: Record<string, string> = {
  unicast: "public",
  private: "private",
  uniqueLocal: "private",
  linkLocal: "link-local",
  loopback: "loopback",
  carrierGradeNat: "carrier-grade NAT",
  unspecified: "unspecified",
};

export function parseAddress(text: string): Address | undefined {
  if (EIGHT_GROUPS.test(text)) {
    const address = new ipaddr.IPv6(text.split(":").map((group) => Number.parseInt(group, 16)));
    return address.isIPv4MappedAddress() ? address.toIPv4Address() : address;
  }
  if (text.includes(":")) return unlessItThrows(() => ipaddr.process(text));
  const octets = DOTTED_QUAD.test(text) ? text.split(".").map(Number) : undefined;
  return octets?.every((octet) => octet < 256) ? new ipaddr.IPv4(octets) : undefined;
}

/** A test for membership of a CIDR range such as `10.0.0.0/8`. The range is parsed only once. */
function rangeMatcher(range: string): (address: Address | undefined) => boolean {
  const [base = "", bits] = range.split("/");
  const network = parseAddress(base);
  const width = network?.kind() === "ipv4" ? 32 : 128;
  const prefix = bits === undefined ? width : Number(bits);
  if (!network || !(prefix >= 0 && prefix <= width)) return () => false;
  return (address) => address?.kind() === network.kind() && address.match(network, prefix);
}

export function isInRange(text: string, range: string): boolean {
  return rangeMatcher(range)(parseAddress(text));
}

export function isStandInAddress(text: string): boolean {
  const address = parseAddress(text);
  return STAND_IN_RANGES.some((contains) => contains(address));
}

export function addressKind(text: string): string {
  if (isStandInAddress(text)) return "public";
  const range = parseAddress(text)?.range();
  if (!range) return "not an address";
  return RANGE_NAMES[range] ?? SPECIAL_RANGES.find(([cidr]) => isInRange(text, cidr))?.[1] ?? "reserved";
}

/** From the narrowest to the widest. */
export const BIND_SCOPES = ["loopback", "one-address", "any"] as const;
export type BindScope = (typeof BIND_SCOPES)[number];

/** Who can reach a socket that is bound to this address. */
export function bindScopeOf(address = "::"): BindScope {
  const range = parseAddress(address)?.range();
  if (range === "loopback") return "loopback";
  return range === undefined || range === "unspecified" ? "any" : "one-address";
}

/** An IPv6 address in its short form, such as `fe80::1`. Other text is unchanged. */
export function shortAddress(text: string): string {
  return text.includes(":") ? (parseAddress(text)?.toString() ?? text) : text;
}

/** Whether a connection to the address stays on the machine that makes it: 127.0.0.1, 0.0.0.0 and their like. */
export function isOwnAddress(text: string): boolean {
  return ["loopback", "unspecified"].includes(addressKind(text));
}
