import { unlessItThrows } from "../util/errors.ts";

export interface Endpoint {
  host: string;
  port: number;
}

/** The host as a resolver reads it, so that `0xa9fea9fe` or a trailing dot cannot get past the metadata check. */
export function normalHost(url: URL): string {
  return url.hostname.replace(/^\[|\]$|\.$/g, "");
}

/** Parses `example.com`, `example.com:8443`, `https://example.com/`, `::1` or `[::1]:8443`. */
export function parseEndpoint(text: string): Endpoint | undefined {
  const bare = text.replace(/^https:\/\/([^/]*)\/?$/i, "$1");
  const needsBrackets = bare.split(":").length > 2 && !bare.startsWith("[");
  const authority = needsBrackets ? `[${bare}]` : bare;
  const url = /[@/?#\\\s]/.test(bare) ? undefined : unlessItThrows(() => new URL(`https://${authority}`));
  return url && url.port !== "0" ? { host: normalHost(url), port: Number(url.port || 443) } : undefined;
}

/** Where a URL such as `http://<secret>@example.com/v1` leads. */
export function endpointOfUrl(text: string): Endpoint | undefined {
  const url = /^https?:\/\//i.test(text) ? unlessItThrows(() => new URL(text)) : undefined;
  return url && { host: normalHost(url), port: Number(url.port || (url.protocol === "http:" ? 80 : 443)) };
}

export function formatEndpoint({ host, port }: Endpoint): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}
