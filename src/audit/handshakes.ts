import { formatEndpoint } from "../formats/endpoint.ts";
import type { Facts } from "../sources/facts.ts";

/** The issuer that each host's certificate named. */
export function handshakesOf({ egress }: Facts): { host: string; issuer: string }[] {
  return egress.attempts.flatMap(({ host, chain }) => (chain[0] ? { host, issuer: chain[0].issuer } : []));
}

/** How each attempt ended, such as `["example.com:443 directly", "refused"]`. */
export function waysTried({ egress }: Facts): [way: string, outcome: string][] {
  const ways = egress.hosts.flatMap((row): [string, string][] => [
    [`${formatEndpoint(row)} directly`, row.direct],
    [`${formatEndpoint(row)} through the proxy`, row.proxied],
  ]);
  return ways.filter(([, outcome]) => outcome !== "not tried" && outcome !== "no proxy");
}
