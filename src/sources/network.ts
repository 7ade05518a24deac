import { addressKind, isInRange, shortAddress } from "../formats/address.ts";
import { type BootLine, bootValue } from "../formats/cmdline.ts";
import { parseFibTrie, parseInet6Line, parseRoute, type Route } from "../formats/proc-net.ts";
import { isComplete } from "../model/capture.ts";
import { RecordType, type Sources } from "../model/records.ts";
import { compact, splitOnce, unique } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

export interface InterfaceFacts {
  interfaces: string[];
  addresses: { address: string; kind: string; device?: string }[];
  routes: Route[];
}

const ADDRESS_FIELDS = { address: "host", prefix: "plain", dev: "interface" } as const;
export const IPV4 = new RecordType("addresses", ADDRESS_FIELDS);
export const IPV6 = new RecordType("addresses6", ADDRESS_FIELDS);

/** /proc/net/dev: `eth0: 1296 16 0 0 ...` */
function interfaceNames(lines: string[]): string[] {
  return lines.filter((line) => line.includes(":")).map((line) => splitOnce(line, ":")[0]);
}

function ipv6Records(lines: string[]): string[] {
  return lines.flatMap((line) => parseInet6Line(line) ?? []).map((address) => IPV6.format(address));
}

export function networkFacts(sources: Sources, bootLine: BootLine): InterfaceFacts {
  const routes = compact(sources.lines("routes").map(parseRoute));
  const listed = [...sources.records(IPV4), ...sources.records(IPV6)];
  const fromBootLine = { address: bootValue(bootLine, "ip")?.split(":")[0], dev: undefined };
  const addresses = (listed.length ? listed : [fromBootLine])
    .map(({ address = "", dev }) => ({ address, dev, kind: addressKind(address) }))
    .filter(({ kind }) => kind !== "loopback" && kind !== "not an address")
    .map(({ address, dev, kind }) => ({
      address: shortAddress(address),
      kind,
      device: dev ?? routes.slice(0, 64).find(({ to }) => to !== "default" && isInRange(address, to))?.device,
    }));
  return { interfaces: unique(sources.lines("interfaces")).filter((name) => name !== "lo"), addresses, routes };
}

export function hasOnlyLoopback(sources: Sources): boolean {
  return isComplete(sources.get("interfaces")) && sources.lines("interfaces").join() === "lo";
}

export default {
  routes: { lines: "route" },
  interfaces: { lines: "interface", filter: interfaceNames },
  addresses: {
    records: [IPV4],
    filter: (lines) => unique(parseFibTrie(lines)).map((address) => IPV4.format({ address })),
  },
  addresses6: { records: [IPV6], filter: ipv6Records },
} satisfies SourceModules;
