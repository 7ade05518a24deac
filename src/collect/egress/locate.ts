import { parseAddress } from "../../formats/address.ts";
import type { HostPin } from "../../formats/hosts.ts";
import { namesToTry, type SearchList } from "../../formats/resolv-conf.ts";
import { unique } from "../../util/text.ts";
import { isMetadata } from "./metadata.ts";
import type { Network } from "./network.ts";

const MAX_ADDRESSES = 8;

export interface Location {
  /** In the order to try them. Empty if the host leads to a metadata service, so that nothing can dial it. */
  addresses: string[];
  via?: "literal" | "hosts" | "dns";
  isMetadata: boolean;
  /** The metadata address that the host resolved to. */
  refused?: string;
}

const METADATA: Location = { addresses: [], isMetadata: true };

/** Alternates IPv4 and IPv6, so that a broken family costs only one delay (RFC 8305, section 4). */
function interleaved(addresses: readonly string[]): string[] {
  const ipv6 = addresses.filter((address) => address.includes(":"));
  const ipv4 = addresses.filter((address) => !address.includes(":"));
  return addresses.flatMap((_, i) => [ipv4[i] ?? [], ipv6[i] ?? []].flat());
}

function toLocation(addresses: readonly string[], via: Location["via"]): Location {
  const refused = addresses.find(isMetadata);
  if (refused) return { ...METADATA, via, refused };
  return { addresses: interleaved(unique(addresses)).slice(0, MAX_ADDRESSES), via, isMetadata: false };
}

/** `search` uses the DNS search list, and `exact` takes the host for a fully qualified name. */
export type Locate = (host: string, lookUp: "search" | "exact") => Promise<Location>;

/** Finds hosts as the box's resolver would. Every address that is dialled comes from here. */
export function locator(network: Network, pins: HostPin[], searchList: SearchList, deadlineMs: number): Locate {
  const answers = new Map<string, Promise<string[]>>();
  async function askDns(names: readonly string[]): Promise<Location> {
    // A silent name server would time out once for each name, so one deadline covers them all.
    const end = performance.now() + deadlineMs;
    for (const name of names) {
      if (isMetadata(name)) return METADATA;
      const answer = answers.get(name) ?? network.resolve(name, deadlineMs);
      answers.set(name, answer);
      const addresses = await answer;
      if (addresses.length) return toLocation(addresses, "dns");
      if (performance.now() >= end) break;
    }
    return toLocation([], "dns");
  }

  return async (host, lookUp) => {
    if (isMetadata(host)) return METADATA;
    if (parseAddress(host)) return toLocation([host], "literal");
    const pinned = pins.flatMap(({ name, address }) => (name === host && parseAddress(address) ? address : []));
    if (pinned.length) return toLocation(pinned, "hosts");
    if (host === "localhost") return toLocation(["127.0.0.1", "::1"], "literal");
    return askDns(lookUp === "search" ? namesToTry(host, searchList) : [host]);
  };
}
