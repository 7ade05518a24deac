import { type Endpoint, formatEndpoint } from "../../formats/endpoint.ts";
import { parseSearchList } from "../../formats/resolv-conf.ts";
import type { Capture, Source } from "../../model/capture.ts";
import { Sources } from "../../model/records.ts";
import { hostsFacts } from "../../sources/hosts.ts";
import { unique, uniqueBy } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { Environment } from "../read-context.ts";
import { attempt, type TlsTarget } from "./attempt.ts";
import { locator } from "./locate.ts";
import { isMetadata } from "./metadata.ts";
import { type Network, realNetwork } from "./network.ts";
import { isExempt, proxyIn } from "./proxy.ts";
import { readTrustStore } from "./trust.ts";

const DEADLINE_MS = 4000;
const CONTROL_HOST = "example.com";
const OTHER_PORTS = [80, 8443];
const MAX_PINNED_HOSTS = 8;

interface EgressOptions {
  targets: Endpoint[];
  survey: boolean;
  files: Files;
  environment: Environment;
  /** Called with the list of hosts before any of them is contacted. */
  announce: (message: string) => void;
  network?: Network;
  deadlineMs?: number;
}

/** Both ways to a host, the one that curl would take first. NO_PROXY is only advice, so it rules out neither. */
function bothWays(endpoint: Endpoint, isSurvey: boolean, environment: Environment): TlsTarget[] {
  const direct = { ...endpoint, isSurvey };
  const proxy = proxyIn(environment);
  if (!proxy) return [direct];
  return isExempt(endpoint, environment)
    ? [direct, { ...direct, proxy, isExempt: true }]
    : [{ ...direct, proxy }, direct];
}

function surveyTargets(host: string, environment: Environment): TlsTarget[] {
  const otherPorts = OTHER_PORTS.map((port) => ({ host, port, isSurvey: true }));
  return [...bothWays({ host, port: 443 }, true, environment), ...otherPorts];
}

/** Empty for a target that will not be contacted. */
function describeRoute(target: TlsTarget): string[] {
  const { host, proxy } = target;
  if (isMetadata(host)) return [];
  if (!proxy) return [formatEndpoint(target)];
  if ("problem" in proxy || isMetadata(proxy.host)) return [];
  const hops = proxy.ports.map((port) => formatEndpoint({ host: proxy.host, port }));
  return [`${formatEndpoint(target)} through ${hops.join(" or ")}`];
}

/** Makes the handshakes of --tls and --egress, and returns the `tls` source. */
export async function collectEgress(passive: Capture["sources"], options: EgressOptions): Promise<Source> {
  const { targets, survey, files, environment, announce, network = realNetwork, deadlineMs = DEADLINE_MS } = options;
  const { hosts, pins } = hostsFacts(new Sources(passive));
  const pinnedHosts = unique(pins.map(({ name }) => name)).slice(0, MAX_PINNED_HOSTS);
  const surveyed = survey ? unique([...pinnedHosts, CONTROL_HOST]) : [];
  const planned: TlsTarget[] = [
    ...uniqueBy(targets, formatEndpoint).flatMap((target) => bothWays(target, false, environment)),
    ...surveyed.flatMap((host) => surveyTargets(host, environment)),
  ];
  const contacted = planned.flatMap(describeRoute);
  if (contacted.length)
    announce(`contacting ${unique(contacted).join(", ")} (DNS queries and a TLS handshake at most; no request)`);

  const resolvConf = files.read("/etc/resolv.conf").value ?? "";
  const searchList = parseSearchList(resolvConf, environment.LOCALDOMAIN, environment.RES_OPTIONS);
  const locate = locator(network, hosts, searchList, deadlineMs);
  const trust = await readTrustStore(files, environment);
  const attempts = planned.map((target) => attempt({ target, network, locate, trust, deadlineMs }));
  return { status: "ok", lines: (await Promise.all(attempts)).flat() };
}
