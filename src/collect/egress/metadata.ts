import { isInRange, parseAddress } from "../../formats/address.ts";
import { splitWords } from "../../util/text.ts";

const NAMES = splitWords(
  "metadata metadata.google.internal metadata.goog instance-data instance-data.ec2.internal metadata.tencentyun.com",
);
const RANGES = splitWords(`169.254.0.0/16 100.100.100.200 168.63.129.16 192.0.0.192 fd00:ec2::/32 fd20:ce::254
  fd00:c1::a9fe:a9fe fe80::/10`);
/** IPv6 ranges that lead to an IPv4 address, and the byte at which they hold it: NAT64, IPv4-compatible and 6to4. */
const IPV4_OFFSETS = { "64:ff9b::/96": 12, "64:ff9b:1::/48": 12, "::/96": 12, "2002::/16": 2 };

/** Whether this may be a cloud's metadata service. Every link-local address counts, since clouds use different ones. */
export function isMetadata(hostOrAddress: string): boolean {
  const bytes = parseAddress(hostOrAddress)?.toByteArray();
  if (!bytes) return NAMES.includes(hostOrAddress.toLowerCase());
  const embedded = Object.entries(IPV4_OFFSETS).flatMap(([range, at]) =>
    isInRange(hostOrAddress, range) ? bytes.slice(at, at + 4).join(".") : [],
  );
  return [hostOrAddress, ...embedded].some((address) => RANGES.some((range) => isInRange(address, range)));
}
