import { probes } from "../../catalogue/probes.ts";
import { endpointsAmong } from "../../process/endpoints.ts";
import { isCustom } from "../../sources/processes.ts";
import type { Egress } from "../../sources/tls.ts";
import { globAny } from "../../util/glob.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { type Block, type Section, section } from "../document.ts";
import { backendUrls } from "../rows/actors.ts";
import { attemptResults, isUndecided, notableAttempts } from "../rows/traffic.ts";
import type { Report } from "../types.ts";
import { isAmong } from "./processes.ts";
import { code, codes, listed, prose, reportedByOthers, say } from "./words.ts";

const POLICY_SENTENCES: Record<NonNullable<Egress["policy"]>, string> = {
  open: "Egress, the traffic that leaves the box, was answered on ports other than 443 too.",
  "443-only": "Of the ports that were tried, only 443 lets traffic out of the box.",
  "proxy-only": "Traffic got out of the box only through the proxy.",
  "proxy-filtered": "The proxy answers, but refused every host that was tried, as one with an allow-list does.",
  closed: "No attempt to reach beyond the box got through.",
};

function toModel(report: Report): (Block | undefined)[] {
  const { facts, roles, verdict } = report;
  const harnesses = facts.processes.list.filter((process) => isAmong(roles.harnesses, process));
  const endpoints = endpointsAmong(harnesses.flatMap(({ program }) => program?.found ?? []));
  const searched = facts.processes.list.filter((process) => process.program?.status === "ok" && isCustom(process));
  const backends = backendUrls(facts, harnesses);
  return [
    prose(
      endpoints.length &&
        say`The harness can call a model: its code holds ${codes(endpoints, 3)}. An inference endpoint like that is the path at which a model's API answers.`,
      verdict.layout.traits.harnessInside.value === "no" &&
        searched.length &&
        say`No way to a model was found. None of the paths at which the main providers answer is in ${codes(searched.map(({ label }) => label))}.`,
      backends.length && say`A backend is named in arguments: ${codes(backends, 2)}.`,
      reportedByOthers(report, "model"),
    ),
    terminal(endpoints.length ? consoleBlocks(report, ["programs"]) : []),
  ];
}

function gateway(report: Report): (Block | undefined)[] {
  const { network, egress, environment } = report.facts;
  const [proxy] = network.proxies;
  const socket = environment.find(({ name }) => globAny(probes.inference.socketVariables, name));
  const pinnedNames = network.pins.map(({ name }) => name);
  const pinnedAddresses = network.pins.map(({ address }) => address);
  const authorities = network.authorities.map(({ subject, path }) => subject ?? path);
  const isIntercepted = notableAttempts(egress).some(({ trust }) => trust === "added");
  return [
    prose(
      proxy && say`Your traffic is told to use a proxy${proxy.value && say`, ${code(proxy.value)}`}.`,
      pinnedNames.length &&
        say`/etc/hosts sends ${codes(pinnedNames, 3)} to ${codes(pinnedAddresses, 2)}, which suggests a gateway: a server of the operator's that stands between the box and the internet.`,
      socket && say`${code(socket.name)} names a Unix socket for inference.`,
      authorities.length &&
        say`The box trusts a private certificate authority, ${codes(authorities, 2)}. Whoever holds its key can read the box's TLS traffic.`,
    ),
    terminal(pinnedNames.length ? consoleBlocks(report, ["hosts"], pinnedNames) : []),
    prose(
      egress.policy && POLICY_SENTENCES[egress.policy],
      isUndecided(egress) && "The attempts do not tell whether traffic gets out of the box.",
      ...attemptResults(egress).map(([target, result]) => say`${code(target)} ${result}.`),
      isIntercepted && "Intercepted means that the gateway ends TLS itself, and so sees each request.",
    ),
  ];
}

function inbound(report: Report): Block | undefined {
  const addresses = report.facts.network.addresses.filter(({ address }) => !address.startsWith("fe80:")).slice(0, 2);
  const isPublic = addresses.some(({ kind }) => kind === "public");
  return prose(
    addresses.length &&
      say`The box has ${listed(addresses.map(({ address, kind }) => say`the ${kind} address ${code(address)}`))}.`,
    addresses.length &&
      !isPublic &&
      "Nothing on the internet can reach that directly, though the host may forward to it.",
    reportedByOthers(report, "inbound"),
  );
}

export function trafficSection(report: Report): Section {
  const hasModel = report.roles.harnesses.length > 0 || report.verdict.layout.traits.harnessInside.value === "no";
  return section(hasModel ? "The way to the model" : "The network", [
    ...toModel(report),
    ...gateway(report),
    inbound(report),
  ]);
}
