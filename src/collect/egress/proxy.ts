import { isInRange } from "../../formats/address.ts";
import { type Endpoint, normalHost } from "../../formats/endpoint.ts";
import { unlessItThrows } from "../../util/errors.ts";
import type { Environment } from "../read-context.ts";

/** Sent to the proxy and nowhere else. It is never stored. */
export interface Login {
  user: string;
  password: string;
}

/** For a setting with no port. curl dials 1080 for an HTTP proxy, and Go and Python dial 80. */
const DEFAULT_PORTS = { http: [1080, 80], https: [443], socks5: [1080], socks5h: [1080] } as const;
type Scheme = keyof typeof DEFAULT_PORTS;
const SCHEMES = Object.keys(DEFAULT_PORTS) as Scheme[];

export interface ProxyServer {
  scheme: Scheme;
  host: string;
  /** Tried in turn, until one accepts. */
  ports: readonly [number, ...number[]];
  login?: Login;
}

/** A proxy is set, but cannot be tried. */
export interface UnusableProxy {
  problem: string;
}

/** In curl's order. */
const TLS_VARIABLES = ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];
/** curl does not use these for TLS, but their proxy may still give access to the internet. */
const OTHER_VARIABLES = ["GLOBAL_AGENT_HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];

/** The entries of NO_PROXY. */
function exemptions(environment: Environment): string[] {
  return (environment.no_proxy || environment.NO_PROXY || "").toLowerCase().split(/[\s,]+/);
}

/** As curl reads NO_PROXY: a domain covers its subdomains, and addresses may be ranges. */
export function isExempt({ host, port }: Endpoint, environment: Environment): boolean {
  return exemptions(environment).some((entry) => {
    if (entry === "*" || isInRange(host, entry.replace(/^\[|\]$/g, ""))) return true;
    // example.com, .example.com or *.example.com:8443
    const { domain, onlyPort } = /^\*?\.?(?<domain>[^:]+?)\.?(?::(?<onlyPort>\d+))?$/.exec(entry)?.groups ?? {};
    if (domain === undefined || (onlyPort && Number(onlyPort) !== port)) return false;
    return host === domain || host.endsWith(`.${domain}`);
  });
}

function percentDecode(text: string): string {
  return unlessItThrows(() => decodeURIComponent(text)) ?? text;
}

/** Parses a setting such as `http://user:password@proxy:3128` or `proxy:3128`. */
function parseProxy(setting: string): ProxyServer | UnusableProxy {
  const [, typed = "http", rest = ""] = /^(?:([a-z][\w+.-]*):\/\/)?(.*)$/is.exec(setting.trim()) ?? [];
  const scheme = SCHEMES.find((known) => known === typed.toLowerCase());
  if (!scheme) return { problem: "its scheme is not http, https, socks5 or socks5h" };
  // URL normalises the host only for a scheme such as http, but drops port 80 there. So it is parsed twice.
  const url = unlessItThrows(() => new URL(`http://${rest}`));
  const port = unlessItThrows(() => new URL(`proxy://${rest}`).port);
  // With an unescaped / in the password, what parses as the host is really the user.
  if (!url || port === undefined || port === "0" || `${url.pathname}${url.search}${url.hash}`.includes("@"))
    return { problem: "its setting is not a URL" };
  const login = { user: percentDecode(url.username), password: percentDecode(url.password) };
  return {
    scheme,
    host: normalHost(url),
    ports: port ? [Number(port)] : DEFAULT_PORTS[scheme],
    login: login.user || login.password ? login : undefined,
  };
}

/** The proxy that curl would use for TLS, or else any that is set. No host is known to be blocked while one is untried. */
export function proxyIn(environment: Environment): ProxyServer | UnusableProxy | undefined {
  const setting = [...TLS_VARIABLES, ...OTHER_VARIABLES].map((name) => environment[name]).find(Boolean);
  return setting ? parseProxy(setting) : undefined;
}
