import { splitWords } from "../util/text.ts";
import { parseAddress, shortAddress } from "./address.ts";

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

/** A socket of any family that others can send to. `local` is an address and a port in hex, or an abstract name. */
export interface Listener {
  family: string;
  local?: string;
  uid?: string;
  inode?: string;
}

/** A line of the table in /proc/net for that family. A Unix socket with a path is left to whoever looks at files. */
export function parseListenerLine(family: string, line: string): Listener | undefined {
  const words = splitWords(line);
  if (!/^[\da-f]+:?$/.test(words[0] ?? "")) return undefined;
  if (family === "unix") {
    const isOpen = words[3] === FLAG_ACCEPTS_CONNECTIONS || (words[4] === TYPE_DATAGRAM && words[5] === "01");
    return isOpen && words[7]?.startsWith("@")
      ? { family, local: words.slice(7).join(" "), inode: words[6] }
      : undefined;
  }
  // 0000000000000000 3 3 0003 2 1 0 0 20483, whose fourth column is the protocol
  if (family === "packet") return { family, local: `:${words[3]}`, uid: words[7], inode: words[8] };
  // 0000000000000000 0000000000000000 2 10 29 5000 0 20484 0.0.0.0, whose sixth column is the port
  if (family === "sctp") return { family, local: `:${Number(words[5]).toString(16)}`, uid: words[6], inode: words[7] };
  const socket = family === "tcp" ? parseTcpLine(line) : parseUdpLine(line);
  return socket?.state === "listen" ? { family, local: socket.local, uid: socket.uid, inode: socket.inode } : undefined;
}

const ROUTE_REJECTS = 0x200;
const ROUTE_IS_LOCAL = 0x8000_0000;

/** Like `parseRoute` for /proc/net/route, and says whether the route blocks. A blackhole's interface is `*`. */
export function parseRouteLine(line: string): (Route & { isRejecting: boolean }) | undefined {
  const route = parseRoute(line);
  const flags = Number.parseInt(splitWords(line)[3] ?? "", 16);
  return route && { ...route, isRejecting: route.device === "*" || (flags & ROUTE_REJECTS) !== 0 };
}

/**
 * /proc/net/ipv6_route, without the routes that every interface has to its own link and addresses.
 * `00000000000000000000000000000000 00 000...0 00 fe800000000000000000000000000001 00000400 00000001 00000000 00000003 eth0`
 */
export function parseRoute6Line(line: string): (Route & { isRejecting: boolean }) | undefined {
  const [to = "", prefix = "", , , via = "", metric, , , flags = "", device] = splitWords(line);
  const bits = Number.parseInt(flags, 16);
  // The kernel's own last resort has the highest metric.
  if (to.length !== 32 || /^(?:fe80|ff00)|^0+1$/.test(to) || bits & ROUTE_IS_LOCAL || metric === "ffffffff")
    return undefined;
  const spell = (hex: string): string => shortAddress(hex.match(/.{4}/g)?.join(":") ?? "");
  const isRejecting = (bits & ROUTE_REJECTS) !== 0;
  const gateway = /^0+$/.test(via) ? undefined : spell(via);
  return { to: `${spell(to)}/${Number.parseInt(prefix, 16)}`, via: gateway, device, isRejecting };
}

/**
 * The routes of /proc/net/fib_trie that are in other tables than the main one. A line `Id 100:` starts a table, in which
 * `|-- 0.0.0.0` is followed by a line such as `/0 universe UNICAST` for each prefix.
 */
export function parseOtherTables(lines: readonly string[]): { to: string; table: string; isRejecting: boolean }[] {
  let [table, address] = ["", ""];
  return lines.flatMap((line) => {
    const [first = "", second = "", type] = splitWords(line);
    if (/^\w/.test(line)) table = first === "Id" ? second.replace(":", "") : "";
    if (first === "|--") address = second;
    if (!table || !first.startsWith("/")) return [];
    const isRejecting = ["BLACKHOLE", "UNREACHABLE", "PROHIBIT"].includes(type ?? "");
    return { to: first === "/0" ? "default" : address + first, table, isRejecting };
  });
}
