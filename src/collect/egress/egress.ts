import { parseSearchList } from "../../formats/resolv-conf.ts";
import { Sources } from "../../model/sources.ts";
import type { Capture, Source } from "../../model/types.ts";
import { hostsFacts } from "../../sources/hosts.ts";
import { unique } from "../../util/text.ts";
import type { Files } from "../files.ts";
import { attempt, type TlsTarget } from "./attempt.ts";
import { Locator } from "./locate.ts";
import { isMetadata } from "./metadata.ts";
import { type Network, realNetwork } from "./network.ts";
import { proxyFor, surveyProxyFor } from "./proxy.ts";
import { type Endpoint, formatEndpoint } from "./target.ts";
import { TrustStore } from "./trust.ts";

const DEADLINE_MS = 4000;
const CONTROL_HOST = "example.com";
const OTHER_PORTS = [80, 8443];
const MAX_PINNED = 8;

export interface EgressOptions {
  targets: Endpoint[];
  survey: boolean;
  files: Files;
  environment: Record<string, string | undefined>;
  /** Told what will be contacted, before it is. */
  announce: (message: string) => void;
  network?: Network;
  deadlineMs?: number;
}

function surveyOf(host: string, environment: EgressOptions["environment"]): TlsTarget[] {
  const proxy = surveyProxyFor({ host, port: 443 }, environment);
  const direct = [443, ...OTHER_PORTS].map((port) => ({ host, port, isSurvey: true }));
  return proxy ? [{ host, port: 443, proxy, isSurvey: true }, ...direct] : direct;
}

function describeRoute(target: TlsTarget): string[] {
  const { host, proxy } = target;
  if (isMetadata(host) || (proxy && ("problem" in proxy || isMetadata(proxy.host)))) return [];
  const hops = proxy?.ports.map((port) => formatEndpoint({ host: proxy.host, port }));
  return [`${formatEndpoint(target)}${hops ? ` through ${hops.join(" or ")}` : ""}`];
}

export async function collectEgress(passive: Capture["sources"], options: EgressOptions): Promise<Source> {
  const { targets, survey, files, environment, announce, network = realNetwork, deadlineMs = DEADLINE_MS } = options;
  const { hosts, pins } = hostsFacts(new Sources(passive));
  const surveyed = survey ? unique([...unique(pins.map(({ name }) => name)).slice(0, MAX_PINNED), CONTROL_HOST]) : [];
  const planned: TlsTarget[] = [
    ...targets.map((target) => ({ ...target, proxy: proxyFor(target, environment), isSurvey: false })),
    ...surveyed.flatMap((host) => surveyOf(host, environment)),
  ];
  const contacted = planned.flatMap(describeRoute);
  if (contacted.length)
    announce(`contacting ${unique(contacted).join(", ")} (DNS queries and a TLS handshake at most; no request)`);

  const resolvConf = files.read("/etc/resolv.conf").value ?? "";
  const searchList = parseSearchList(resolvConf, environment.LOCALDOMAIN, environment.RES_OPTIONS);
  const context = {
    network,
    locator: new Locator(network, hosts, searchList, deadlineMs),
    trust: await TrustStore.ofBox(files, environment),
    deadlineMs,
  };
  return { status: "ok", lines: (await Promise.all(planned.map((target) => attempt(target, context)))).flat() };
}
