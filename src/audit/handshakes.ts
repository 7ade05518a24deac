import type { Facts } from "../sources/facts.ts";

/** The issuer that each host's certificate named. */
export function handshakesOf({ egress }: Facts): { host: string; issuer: string }[] {
  return egress.attempts.flatMap(({ host, chain }) => (chain[0] ? { host, issuer: chain[0].issuer } : []));
}
