import { InputError, unlessItThrows } from "../../util/errors.ts";

export interface Endpoint {
  host: string;
  port: number;
}

/** The host as a resolver reads it, so that `0xa9fea9fe` or a trailing dot cannot get past the metadata check. */
export function normalHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

/** Parses the value of --tls: `example.com`, `example.com:8443`, `https://example.com/`, `::1` or `[::1]:8443`. */
export function parseTarget(text: string): Endpoint {
  const bare = text.replace(/^https:\/\/([^/]*)\/?$/i, "$1");
  const needsBrackets = bare.split(":").length > 2 && !bare.startsWith("[");
  const authority = needsBrackets ? `[${bare}]` : bare;
  const url = /[@/?#\\\s]/.test(bare) ? undefined : unlessItThrows(() => new URL(`https://${authority}`));
  // The text is not repeated: a mistaken URL may hold a password.
  if (!url || url.port === "0") throw new InputError("--tls takes HOST or HOST:PORT, with a port from 1 to 65535");
  return { host: normalHost(url), port: Number(url.port || 443) };
}

export function formatEndpoint({ host, port }: Endpoint): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
