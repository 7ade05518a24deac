import { addressKind, isStandInAddress, parseAddress } from "../formats/address.ts";
import type { StandIns } from "./stand-ins.ts";

// formats/address.ts counts these ranges as public, so a public address stays public.
const FIRST_SINGLE = toNumber([233, 252, 0, 1]);
const FIRST_NETWORK = toNumber([233, 253, 0, 0]);
const END_OF_NETWORKS = toNumber([234, 0, 0, 0]);
/** A wider route, such as 0.0.0.0/1, says nothing of where a box is. */
export const WIDEST_PRIVATE_PREFIX = 16;
const MAC = /^(?:[\da-f]{2}:){5}[\da-f]{2}$/i;

function toNumber(octets: readonly number[]): number {
  return octets.reduce((sum, octet) => sum * 256 + octet, 0);
}

function toDotted(address: number): string {
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join(".");
}

function networkKey(address: number, prefix: number): string {
  return `${Math.floor(address / 2 ** (32 - prefix))}/${prefix}`;
}

/** Stand-ins for addresses. Each keeps its class, and stays inside the routes that held it. */
export class AddressStandIns {
  /** The public networks that have a route, each with the first address of its stand-in once it has one. */
  private readonly networks = new Map<string, number | undefined>();
  private nextNetwork = FIRST_NETWORK;
  private count = 0;
  private readonly taken = new Set<string>();

  constructor(private readonly standIns: StandIns) {}

  addRoute(network: string, prefix: number): void {
    const octets = parseAddress(network)?.toByteArray();
    if (octets?.length !== 4 || prefix < WIDEST_PRIVATE_PREFIX || prefix >= 32) return;
    const key = networkKey(toNumber(octets), prefix);
    if (!this.networks.has(key)) this.networks.set(key, undefined);
  }

  replace(text: string): string {
    if (MAC.test(text)) return this.replaceMac(text);
    const address = parseAddress(text);
    if (!address) return text;
    if (isStandInAddress(text)) {
      this.taken.add(text);
      return text;
    }
    const bytes = address.toByteArray();
    const isPublic = addressKind(text) === "public";
    if (bytes.length === 4) {
      if (!isPublic) return text;
      const standIn = this.standIns.for(address.toString(), () => this.publicIpv4(toNumber(bytes)));
      return text.includes(":") ? `::ffff:${standIn}` : standIn;
    }
    const start = isPublic ? "3fff" : ipv6Class(bytes);
    // fe80::1 and the like are left as they are, so a stand-in must not be one of them.
    const offset = isPublic ? 0 : 0xa0000;
    return start ? this.standIns.for(address.toString(), () => `${start}::${this.nextGroups(offset)}`) : text;
  }

  private replaceMac(mac: string): string {
    if (/^(?:(?:00|02):00:00:0|ff:ff:ff)/i.test(mac)) return mac;
    const make = (): string => `020000${(++this.count).toString(16).padStart(6, "0")}`.replace(/..(?!$)/g, "$&:");
    return this.standIns.for(mac.toLowerCase(), make);
  }

  private nextGroups(offset: number): string {
    const number = offset + ++this.count;
    const low = (number & 0xffff).toString(16);
    return number > 0xffff ? `${(number >>> 16).toString(16)}:${low}` : low;
  }

  private publicIpv4(address: number): string {
    for (let prefix = WIDEST_PRIVATE_PREFIX; prefix < 32; prefix++) {
      const key = networkKey(address, prefix);
      if (!this.networks.has(key)) continue;
      const size = 2 ** (32 - prefix);
      const start = this.networks.get(key) ?? Math.ceil(this.nextNetwork / size) * size;
      if (start >= END_OF_NETWORKS) break;
      this.networks.set(key, start);
      this.nextNetwork = Math.max(this.nextNetwork, start + size);
      return toDotted(start + (address % size));
    }
    let standIn = toDotted(FIRST_SINGLE + this.count++);
    while (this.taken.has(standIn)) standIn = toDotted(FIRST_SINGLE + this.count++);
    return standIn;
  }
}

/** The first groups of a stand-in, if an address that is not public could still identify a card or a site. */
function ipv6Class(bytes: readonly number[]): string | undefined {
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const isPlain = /^0*$/.test(hex.slice(hex.startsWith("2001") ? 8 : 4, 26));
  if (isPlain) return undefined;
  if (/^fe[89ab]/.test(hex)) return "fe80";
  if (/^fe[c-f]/.test(hex)) return "fec0";
  if (/^f[cd]/.test(hex)) return "fd00";
  if (hex.startsWith("20010db8")) return "2001:db8";
  // NAT64, 6to4 and Teredo addresses hold a public IPv4 address. Like this prefix, they count as reserved.
  return hex.startsWith("ff") ? undefined : "100";
}
