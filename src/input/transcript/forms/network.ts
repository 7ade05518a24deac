import { parseAddress } from "../../../formats/address.ts";
import { parseRoute } from "../../../formats/proc-net.ts";
import { IPV4, IPV6 } from "../../../sources/network.ts";
import { present, splitWords } from "../../../util/text.ts";
import type { Draft } from "../draft.ts";
import type { LineReader } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";

function recordAddress(cidr: string, dev: string | undefined, draft: Draft): boolean {
  const [address = "", prefix] = cidr.split("/");
  if (!parseAddress(address)) return false;
  return draft.merge(address.includes(":") ? IPV6 : IPV4, address, { address, prefix, dev });
}

function addressesOf(device: string | undefined): LineReader {
  const read: LineReader = (text, exchange) => {
    const cidr = /^inet6? (?:addr: ?)?(\S+)/.exec(text)?.[1];
    const isKnown = cidr
      ? recordAddress(cidr, device, exchange.draft)
      : /^(?:link\/\w+|valid_lft|altname|ether) /.test(text);
    if (isKnown) exchange.next = read;
    return isKnown;
  };
  return read;
}

/** `ip address`, `ip -brief address` and `ifconfig`. */
const ipAddress: LineReader = (text, exchange) => {
  const { draft } = exchange;
  const heading = /^(?:\d+: )?([\w.-]{1,15})(?:@\w+)?: (?:flags=\d+)?<[A-Z_,-]*> +mtu/.exec(text)?.[1];
  const [, brief, rest = ""] = /^([\w.-]{1,15})(?:@\w+)? +(?:UP|DOWN|UNKNOWN)(?: +([\d:a-f].*))?$/.exec(text) ?? [];
  const device = heading ?? brief;
  if (!device) return addressesOf(undefined)(text, exchange);
  draft.add("interfaces", device);
  for (const cidr of splitWords(rest)) recordAddress(cidr, device, draft);
  exchange.next = addressesOf(device);
  return true;
};

const ipRoute: LineReader = (text, { draft }) => {
  const route = /^(?:default|[\d.]{7,15}(?:\/\d+)?) (?:via [\da-f.:]+ )?dev [\w.-]{1,15}(?: |$)/.test(text)
    ? parseRoute(text)
    : undefined;
  if (route) draft.add("routes", present([route.to, route.via && `via ${route.via}`, `dev ${route.device}`]).join(" "));
  return route !== undefined;
};

export const NETWORK_FORMS: PastedBySource = {
  addresses: { lines: [ipAddress] },
  routes: { lines: [ipRoute] },
};
