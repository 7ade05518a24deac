import { parseAddress } from "../../../formats/address.ts";
import { KUBERNETES_HEADER } from "../../../formats/hosts.ts";
import { parseRoute } from "../../../formats/proc-net.ts";
import { redactText } from "../../../redact/text.ts";
import { IPV4, IPV6 } from "../../../sources/network.ts";
import { compact, splitWords } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Pasted } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";

function recordAddress(cidr: string, dev: string | undefined, builder: CaptureBuilder): boolean {
  const [address = "", prefix] = cidr.split("/");
  if (!parseAddress(address)) return false;
  return builder.merge(address.includes(":") ? IPV6 : IPV4, address, { address, prefix, dev });
}

function addressesOf(device: string | undefined): LineReader {
  return (text, context) => {
    const cidr = /^inet6? (?:addr: ?)?(\S+)/.exec(text)?.[1];
    const isKnown = cidr
      ? recordAddress(cidr, device, context.builder)
      : /^(?:link\/\w+|valid_lft|altname|ether) /.test(text);
    if (isKnown) context.next = addressesOf(device);
    return isKnown;
  };
}

/** `2: eth0: <UP> mtu 1500` from `ip address`, the same from `ifconfig`, or `eth0 UP 192.0.2.2/24` from `ip -brief`. */
const ipAddress: LineReader = (text, context) => {
  const { builder } = context;
  const heading = /^(?:\d+: )?([\w.-]{1,15})(?:@\w+)?: (?:flags=\d+)?<[A-Z_,-]*> +mtu/.exec(text)?.[1];
  const [, brief, rest = ""] = /^([\w.-]{1,15})(?:@\w+)? +(?:UP|DOWN|UNKNOWN)(?: +([\d:a-f].*))?$/.exec(text) ?? [];
  const device = heading ?? brief;
  if (!device) return addressesOf(undefined)(text, context);
  builder.add("interfaces", device);
  for (const cidr of splitWords(rest)) recordAddress(cidr, device, builder);
  context.next = addressesOf(device);
  return true;
};

/** `default via 192.0.2.1 dev eth0` */
const ipRoute: LineReader = (text, { builder }) => {
  if (!/^(?:default|[\d.]{7,15}(?:\/\d+)?) (?:via [\da-f.:]+ )?dev [\w.-]{1,15}(?: |$)/.test(text)) return false;
  const { to, via, device } = parseRoute(text) ?? {};
  return to !== undefined && builder.add("routes", compact([to, via && `via ${via}`, `dev ${device}`]).join(" "));
};

const nameserverLine: LineReader = (text, { builder }) => {
  const [keyword, address = ""] = splitWords(text);
  if (keyword !== "nameserver" || !parseAddress(address)) return false;
  return builder.add("resolvers", `nameserver ${address}`);
};

/** `192.0.2.1 api.example.com` */
const hostsLine: LineReader = (text, context) => {
  const { builder } = context;
  const [first = "", ...names] = splitWords(text);
  const isPin =
    names.length > 0 &&
    /^[\d:a-f]/.test(first) &&
    names.every((name) => /^[a-zA-Z0-9][\w.-]*$/.test(name)) &&
    parseAddress(first) !== undefined;
  // With no command to go by, "192.0.2.1 is the gateway" has the same form.
  const isPlausible =
    context.steps.length > 0 || names.length < 2 || names.some((name) => /[.-]|^localhost$/.test(name));
  if (text.startsWith(KUBERNETES_HEADER)) builder.add("hosts", KUBERNETES_HEADER);
  else if (isPin && isPlausible && context.expects(["getent"], /\/etc\/hosts$/))
    builder.add("hosts", [first, ...names.map(redactText)].join(" "));
  else return false;
  if (context.isOnly("cat", "/etc/hosts")) context.wholeSources.add("hosts");
  return true;
};

export const PASTED_NETWORK: Pasted = { lines: [ipAddress, ipRoute, nameserverLine], looseLines: [hostsLine] };
