import { splitWords } from "../util/text.ts";
import { parseAddress } from "./address.ts";

export interface Route {
  /** `default`, or a network with its prefix length. */
  to: string;
  via?: string;
  device?: string;
}

type SocketFields = {
  proto: "tcp" | "udp" | "unix";
  state: string;
  local?: string;
  uid?: string;
  inode?: string;
};

const STATE_ESTABLISHED = "01";
const STATE_UNCONNECTED = "07";
const STATE_LISTEN = "0A";
const FLAG_ACCEPTS_CONNECTIONS = "00010000";
const TYPE_DATAGRAM = "0002";

/** /proc/net prints an address as 32-bit little-endian words in hex: `0100007F` is 127.0.0.1. */
export function decodeAddress(hex: string): string | undefined {
  if (!/^(?:[0-9A-F]{8}|[0-9A-F]{32})$/i.test(hex)) return undefined;
  const bytes = (hex.match(/.{8}/g) ?? []).flatMap((word) => (word.match(/../g) ?? []).reverse());
  if (bytes.length === 4) return bytes.map((byte) => Number.parseInt(byte, 16)).join(".");
  return bytes.join("").toLowerCase().match(/.{4}/g)?.join(":");
}

/** The inverse of `decodeAddress`. Empty if the text is not an address. */
export function encodeAddress(address: string): string {
  const bytes = parseAddress(address)?.toByteArray() ?? [];
  const hex = bytes.map((byte) => byte.toString(16).toUpperCase().padStart(2, "0")).join("");
  return hex.replace(/(..)(..)(..)(..)/g, "$4$3$2$1");
}

/** /proc/net/route: `eth0 00000000 010200C0 0003 ...`, or `ip route`: `default via 192.0.2.1 dev eth0` */
export function parseRoute(line: string): Route | undefined {
  const words = splitWords(line);
  const [device, destination = "", gateway = "", , , , , mask = ""] = words;
  const to = decodeAddress(destination);
  if (to) {
    const prefix = Number.parseInt(mask, 16).toString(2).match(/1/g)?.length ?? 0;
    const via = decodeAddress(gateway);
    return { to: prefix ? `${to}/${prefix}` : "default", via: via === "0.0.0.0" ? undefined : via, device };
  }
  const after = (key: string): string | undefined => (words.includes(key) ? words[words.indexOf(key) + 1] : undefined);
  return words[0] && after("dev") ? { to: words[0], via: after("via"), device: after("dev") } : undefined;
}

/**
 * A listening or connected socket of /proc/net/tcp or tcp6. The peer's address is dropped.
 * `0: 0100007F:1F90 00000000:0000 0A 00000000:00000000 00:00000000 00000000 1000 0 20481 ...`
 */
export function parseTcpLine(line: string): SocketFields | undefined {
  const [, local = "", , state, , , , uid, , inode] = splitWords(line);
  if (!local.includes(":")) return undefined;
  if (state === STATE_LISTEN) return { proto: "tcp", state: "listen", local, uid, inode };
  return state === STATE_ESTABLISHED ? { proto: "tcp", state: "connected", uid, inode } : undefined;
}

/** An unconnected socket of /proc/net/udp or udp6, which have the same columns as /proc/net/tcp. */
export function parseUdpLine(line: string): SocketFields | undefined {
  const [, local = "", , state, , , , uid, , inode] = splitWords(line);
  if (!local.includes(":") || state !== STATE_UNCONNECTED) return undefined;
  return { proto: "udp", state: "listen", local, uid, inode };
}

/** A listening socket of /proc/net/unix: `0000000000000000: 00000002 00000000 00010000 0001 01 20482 /run/app.sock` */
export function parseUnixLine(line: string): SocketFields | undefined {
  const [, , , flags, , , inode, path] = splitWords(line);
  return flags === FLAG_ACCEPTS_CONNECTIONS && path
    ? { proto: "unix", state: "listen", local: path, inode }
    : undefined;
}

/** The path of a bound datagram socket of /proc/net/unix, which takes messages without listening. */
export function datagramPath(line: string): string | undefined {
  const [, , , , type, , , path] = splitWords(line);
  return type === TYPE_DATAGRAM ? path : undefined;
}

/** The local addresses in /proc/net/fib_trie. Each is a line `|-- 192.0.2.2`, followed by a line `/32 host LOCAL`. */
export function parseFibTrie(lines: readonly string[]): string[] {
  return lines.flatMap((line, i) => (lines[i + 1]?.includes("/32 host LOCAL") ? splitWords(line).slice(-1) : []));
}

/** A line of /proc/net/if_inet6: `fe800000000000000000000000000001 02 40 20 80 eth0` */
export function parseInet6Line(line: string): { address?: string; prefix: number; dev?: string } | undefined {
  const [hex = "", , prefix = "", , , dev] = splitWords(line);
  if (hex.length !== 32) return undefined;
  return { address: hex.match(/.{4}/g)?.join(":"), prefix: Number.parseInt(prefix, 16), dev };
}
