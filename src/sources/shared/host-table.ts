import { type Endpoint, formatEndpoint, parseEndpoint } from "../../formats/endpoint.ts";
import { unique } from "../../util/text.ts";

/** Widest first. Of several attempts by one way, the widest counts. */
const OUTCOMES = ["allowed", "intercepted", "unclear", "refused", "not tried", "no proxy"] as const;
export type ProxiedOutcome = (typeof OUTCOMES)[number];
export type HostOutcome = Exclude<ProxiedOutcome, "no proxy">;

export interface HostOutcomes {
  direct: HostOutcome;
  proxied: ProxiedOutcome;
}

export interface HostRow extends Endpoint, HostOutcomes {
  /** `request` (--tls, or a transcript's command), `--egress`, `/etc/hosts`, `allow-list`, or a variable's name. */
  namedBy: string[];
}

export interface HostTable {
  /** Each host and port that was tried or named, with those that were tried first. A name may be a pattern. */
  hosts: HostRow[];
  /** Whether a variable names a proxy. Missing if the environment was not seen. */
  hasProxy?: boolean;
}

/** One place that names a host, or one attempt to reach it. */
export interface Mention extends Endpoint, Partial<HostOutcomes> {
  by: string;
}

function untried(hasProxy: boolean | undefined): HostOutcomes {
  return { direct: "not tried", proxied: hasProxy === false ? "no proxy" : "not tried" };
}

function wider<Outcome extends ProxiedOutcome>(known: Outcome, other: Outcome = known): Outcome {
  return OUTCOMES.indexOf(other) < OUTCOMES.indexOf(known) ? other : known;
}

export function hostTable(mentions: readonly Mention[], hasProxy: boolean | undefined): HostTable {
  const rows = new Map<string, HostRow>();
  for (const { host, port, by, direct, proxied } of mentions) {
    const key = formatEndpoint({ host, port });
    const row = rows.get(key) ?? { namedBy: [], ...untried(hasProxy) };
    rows.set(key, {
      host,
      port,
      namedBy: unique([...row.namedBy, by]),
      direct: wider(row.direct, direct),
      proxied: wider(row.proxied, proxied),
    });
  }
  return { hosts: [...rows.values()], hasProxy };
}

/** How `HOST` or `HOST:PORT` fared by each way, given `facts.egress`. As for --tls, the port is 443 unless it is given. */
export function outcomesFor({ hosts, hasProxy }: HostTable, target: string): HostOutcomes {
  const wanted = parseEndpoint(target);
  const { direct, proxied } =
    hosts.find(({ host, port }) => host === wanted?.host && port === wanted.port) ?? untried(hasProxy);
  return { direct, proxied };
}
