import { probes } from "../../catalogue/probes.ts";
import { addressKind, isInRange, SYNTHETIC_RANGE } from "../../formats/address.ts";
import { formatEndpoint } from "../../formats/endpoint.ts";
import { type HostPin, isPublicName } from "../../formats/hosts.ts";
import type { Variable } from "../../sources/environment.ts";
import type { Facts } from "../../sources/facts.ts";
import type { Process } from "../../sources/processes.ts";
import type { HostRow } from "../../sources/shared/host-table.ts";
import { type Attempt, type Egress, isProxied, wasAnswered } from "../../sources/tls.ts";
import type { Authority } from "../../sources/trust.ts";
import { globAny } from "../../util/glob.ts";
import { compact, count, uniqueBy } from "../../util/text.ts";
import { describeAttempt } from "../attempt-words.ts";
import { type Box, isFilledIn } from "../box.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { type Block, section, table } from "../document.ts";
import { isText } from "./answer.ts";
import { holderOf } from "./reach.ts";
import { type Cell, inferred, observed, type Reading, type Topic } from "./topic.ts";
import { code, codes, few, notSeen, prose, type Sentence, say } from "./words.ts";

const MAX_HOSTS = 4;
const MAX_ROWS = 6;
const NAMERS: Record<string, string> = { request: "you", "--egress": "the scan" };

const POLICY_WORDS: Record<NonNullable<Egress["policy"]>, [cell: string, sentence: string]> = {
  open: [
    "Not limited to HTTPS",
    "Outbound traffic is not limited to HTTPS. A command in here can probably reach any server, and could send the box's data there.",
  ],
  "443-only": [
    "Only port 443, of those tried",
    "Traffic got out on port 443, the port of HTTPS, and on no other that was tried.",
  ],
  "proxy-only": ["Only through a proxy", "Traffic got out only through the proxy."],
  "proxy-filtered": ["Through a filtering proxy", "The proxy filters by host, as one with an allow-list does."],
  closed: ["Closed", "No attempt to reach beyond the box got through."],
};

/** What is known of the way out. The diagram draws it too. */
export interface EgressClaims {
  proxy?: Variable;
  /** An entry of /etc/hosts for a model's API. Any other pin could just be somebody's own server. */
  gatewayPin?: HostPin;
  /** The best result for each host that was tried. */
  results: Attempt[];
  intercepted: Attempt[];
  /** A private root that was really read. */
  authority?: Authority;
  /** A file that may hold one. */
  suspectBundle?: Authority;
  hasNoRoute: boolean;
}

export function egressOf({ facts: { network, egress }, coverage }: Box): EgressClaims {
  const rank = (attempt: Attempt): number =>
    [
      attempt.outcome === "handshake",
      wasAnswered(attempt),
      attempt.outcome === "blocked",
      isProxied(attempt),
      true,
    ].indexOf(true);
  const results = uniqueBy(
    [...egress.attempts].sort((a, b) => rank(a) - rank(b)),
    ({ host }) => host,
  );
  const authority = network.authorities.find(({ subject, digest }) => subject ?? digest);
  return {
    proxy: network.proxies[0],
    gatewayPin: network.pins.find(({ name }) => globAny(probes.inference.modelHosts, name)),
    results,
    intercepted: egress.attempts.filter(({ trust }) => trust === "added"),
    authority,
    suspectBundle: authority ? undefined : network.authorities[0],
    hasNoRoute:
      coverage.isComplete("routes") &&
      !network.routes.some(({ to }) => to === "default") &&
      !network.addresses.some(({ address, kind }) => address.includes(":") && kind !== "link-local"),
  };
}

function hostsReading(box: Box, { gatewayPin }: EgressClaims): Reading {
  const { pins, hosts } = box.facts.network;
  const pin = gatewayPin ?? pins[0];
  const blocked = hosts.find(({ name, address }) => address === "0.0.0.0" && isPublicName(name));
  if (blocked && !pin) return [`${blocked.name} → 0.0.0.0`, "This name is blocked"];
  if (!pin)
    return box.coverage.isComplete("hosts") ? ["No public name", "Nothing is redirected"] : notSeen(box, "hosts");
  const found = isFilledIn(box, "hosts") ? `${pin.name} is pinned` : `${pin.name} → ${pin.address}`;
  return [found, gatewayPin ? "Model calls may pass a gateway" : "This name skips DNS"];
}

function certificateReading(box: Box, { results, intercepted, authority, suspectBundle }: EgressClaims): Reading {
  const shown = intercepted[0] ?? results.find(({ outcome }) => outcome === "handshake");
  const issuer = shown?.chain[0]?.issuer;
  const meanings = {
    added: "TLS is intercepted",
    public: "A public CA; not intercepted",
    none: "Not trusted by this box",
  };
  if (shown) return [issuer ? `Issued by ${issuer}` : shown.host, shown.trust ? meanings[shown.trust] : ""];
  if (authority) return [`Trusts ${authority.subject ?? authority.path}`, "Its owner could read your TLS"];
  if (suspectBundle) return [suspectBundle.path, "May add a private CA"];
  const [unknown] = box.facts.egress.unknownRoots;
  if (unknown) return [`Trusts ${unknown.subject}`, "It may be a private CA"];
  if (results[0]) return ["No handshake", `${results[0].host} ${describeAttempt(results[0])}`];
  return isText(box) ? ["Not shown", ""] : ["Not tried", "Add --tls HOST to see one"];
}

function egressCell({ facts }: Box, claims: EgressClaims): Cell | undefined {
  const { policy, attempts } = facts.egress;
  const tls = claims.intercepted.length ? "TLS is intercepted" : undefined;
  if (policy) return observed(compact([POLICY_WORDS[policy][0], tls]).join("; "));
  const answered = few(claims.results.filter(wasAnswered).map(({ host }) => host));
  if (tls || answered) return observed(tls ?? `Reaches ${answered}`);
  if (attempts.length) return observed("Nothing answered, and the cause is not clear");
  if (facts.allowLists.some(({ hosts }) => !hosts.includes("*"))) return inferred("Probably limited by an allow-list");
  if (claims.proxy) return inferred("Programs are told to use a proxy");
  return inferred(claims.gatewayPin ? "Model calls probably pass a gateway" : claims.hasNoRoute && "No default route");
}

export function isThisBox(host: string | undefined, { network }: Facts): boolean {
  return (
    host === "localhost" ||
    addressKind(host ?? "") === "loopback" ||
    network.addresses.some(({ address }) => address === host)
  );
}

function pinSentence(box: Box, { name, address }: HostPin, isIntercepted: boolean): Sentence {
  const pinned = say`${code("/etc/hosts")} sends ${code(name)} to ${isFilledIn(box, "hosts") ? "a fixed address" : code(address)}`;
  if (isIntercepted) return say`${pinned}, so DNS is never asked for that name.`;
  if (isThisBox(address, box.facts))
    return say`${pinned}, which is this box itself. So calls to the model probably go to a gateway in here, which could see or change them.`;
  return say`${pinned}. So calls to the model probably pass through a gateway, a server that could log or refuse them.`;
}

function routeSentences(box: Box, { proxy, gatewayPin, hasNoRoute, results, intercepted }: EgressClaims): Sentence[] {
  const route = box.facts.network.routes.find(({ to }) => to === "default");
  const isPlain = !proxy && !results.length;
  return [
    proxy &&
      say`${code(proxy.name)} tells programs to send their traffic through a proxy${proxy.value && say`, ${code(proxy.value)}`}. Whoever runs it sees which hosts you contact, and can refuse them.`,
    gatewayPin && pinSentence(box, gatewayPin, intercepted.length > 0),
    hasNoRoute &&
      !results.some(wasAnswered) &&
      "The box has no default route, so a command in here cannot reach the internet directly, or send the box's data there.",
    isPlain &&
      route &&
      `The box has a default route, so ${gatewayPin ? "other " : ""}traffic may be able to leave it. Whether any gets out was not tested.`,
  ];
}

/** The process in this box that listens where the proxy variable points. */
function localProxy({ facts }: Box, { proxy }: EgressClaims): Process | undefined {
  // http://127.0.0.1:3128 or [::1]:3128
  const [, host, port] = /(?:^|[/@])\[?([^/@[\]]+?)\]?:(\d+)\/?$/.exec(proxy?.value ?? "") ?? [];
  const listener = facts.sockets.find(
    (socket) => socket.isListening && socket.protocol === "tcp" && socket.port === Number(port),
  );
  return listener && isThisBox(host, facts) ? holderOf(listener, facts) : undefined;
}

function allowListSentences(box: Box, claims: EgressClaims): Sentence[] {
  const { allowLists, processes } = box.facts;
  const proxy = localProxy(box, claims);
  const lists = allowLists.slice(0, 2).flatMap(({ path, pid, hosts, isChangeable }) => {
    const reader = processes.list.find((process) => pid && process.pid === pid);
    const list = reader ? say`${code(reader.label)} is given an allow-list` : "The agent's settings have an allow-list";
    return [
      say`${list}${path && say`, in ${code(path)}`}.`,
      hosts.length ? say`It names ${codes(hosts, MAX_HOSTS)}.` : "You cannot read it.",
      hosts.includes("*") && say`With ${code("*")} in it, it limits nothing.`,
      isChangeable && "You can change it, and so could add any host.",
    ];
  });
  return [
    proxy && say`The proxy is ${code(proxy.label)}, which runs in this box as PID ${String(proxy.pid)}.`,
    ...lists,
  ];
}

/** For --full. */
export function allowListTable({ facts }: Box): Block {
  const rows = facts.allowLists.map(({ path = "(in its arguments)", hosts }) => [path, hosts.join(", ")]);
  return table(["Allow-list", "Hosts"], rows);
}

function hostRows(rows: readonly HostRow[]): Block {
  const hasProxy = rows.some(({ proxied }) => proxied !== "no proxy");
  const cells = rows.map((row) => [
    row.port === 443 ? row.host : formatEndpoint(row),
    row.direct,
    ...(hasProxy ? [row.proxied] : []),
    row.namedBy.map((by) => NAMERS[by] ?? by).join(", "),
  ]);
  return table(compact(["Host", "Directly", hasProxy && "Through the proxy", "Named by"]), cells);
}

/** For --full. */
export function hostTable({ facts }: Box): Block {
  return hostRows(facts.egress.hosts);
}

/** The first few hosts, if any was tried. The other ports of --egress show only where they are open. */
function shortHostTable(box: Box): (Block | undefined)[] {
  const { hosts } = box.facts.egress;
  if (isFilledIn(box, "tls") || box.origin === "transcript" || !box.facts.egress.attempts.length) return [];
  const rows = hosts.filter(
    ({ port, namedBy, direct }) =>
      port === 443 || namedBy.join() !== "--egress" || ["allowed", "intercepted"].includes(direct),
  );
  const more = rows.length - MAX_ROWS;
  return [
    hostRows(rows.slice(0, MAX_ROWS)),
    prose(more > 0 && say`${code("--full")} lists ${count(more, "more host")}.`),
  ];
}

function attemptSentences(box: Box, { results }: EgressClaims): Sentence[] {
  const { policy, attempts } = box.facts.egress;
  const isSynthetic = ({ address = "", addressFrom = "" }: Attempt): boolean =>
    ["dns", "proxy"].includes(addressFrom) && isInRange(address, SYNTHETIC_RANGE);
  // A reconstruction's attempts are made up, and only their result is the author's.
  const others = isFilledIn(box, "tls") ? [] : results.filter(({ trust }) => trust !== "added");
  // The table says enough of a host that simply answered.
  const explained = others.filter(({ trust, problem }) => trust !== "public" || problem);
  return [
    policy && POLICY_WORDS[policy][1],
    !policy &&
      attempts.some(({ isSurvey }) => isSurvey) &&
      !results.some(wasAnswered) &&
      "It is not clear whether traffic can get out.",
    ...explained.slice(0, MAX_HOSTS).map((attempt) => say`${code(attempt.host)} ${describeAttempt(attempt)}.`),
    attempts.some(isSynthetic) &&
      `DNS answers with made-up addresses from ${SYNTHETIC_RANGE}, which only the proxy understands.`,
  ];
}

function trustSentence(box: Box, { intercepted, authority, suspectBundle }: EgressClaims): Sentence {
  const issuer = intercepted[0]?.chain[0]?.issuer;
  const middle = intercepted[0]?.proxy ? "proxy" : "gateway";
  const hosts =
    !isFilledIn(box, "tls") &&
    say` to ${codes(
      intercepted.map(({ host }) => host),
      MAX_HOSTS,
    )}`;
  if (intercepted.length)
    return say`${middle === "proxy" ? "The proxy" : "A gateway"} intercepts TLS${hosts}, using a certificate authority that was added to the box${issuer && say`, ${code(issuer)}`}. So whoever runs the ${middle} can read and change that traffic.`;
  if (authority)
    return say`The box trusts a private certificate authority, ${code(authority.subject ?? authority.path)}. Whoever holds its key can intercept the box's TLS traffic.`;
  return (
    suspectBundle &&
    say`The box trusts the certificates in ${code(suspectBundle.path)}, which is not a standard file and could hold a private authority.`
  );
}

function unknownRootSentence({ facts }: Box): Sentence {
  const [root] = facts.egress.unknownRoots;
  return (
    root &&
    say`${code(root.path)} holds ${code(root.subject)}, which is in no list of public authorities. It is either private, or newer than the lists.`
  );
}

/** How traffic leaves the box, and who can read it. */
export function egress(box: Box): Topic {
  const claims = egressOf(box);
  const { proxy, gatewayPin, results } = claims;
  const { policy } = box.facts.egress;
  const reached = !isFilledIn(box, "tls") && few(results.filter(wasAnswered).map(({ host }) => host));
  return {
    readings: () => ({
      "/etc/hosts": [hostsReading(box, claims)],
      Proxy: [proxy && [proxy.value ?? proxy.name, "Programs are told to use it"]],
      Egress: [policy && [POLICY_WORDS[policy][0], reached ? `Reached ${reached}` : ""]],
      Certificate: [certificateReading(box, claims)],
    }),
    cells: () => ({ egress: egressCell(box, claims) }),
    story: () =>
      section("How traffic leaves", [
        prose(...routeSentences(box, claims), ...allowListSentences(box, claims)),
        terminal([
          ...(proxy ? consoleBlocks(box, ["environment"], [`${proxy.name}=${proxy.value ?? ""}`]) : []),
          ...(gatewayPin ? consoleBlocks(box, ["hosts"], [gatewayPin.name]) : []),
          ...consoleBlocks(box, ["tls"]),
        ]),
        ...shortHostTable(box),
        prose(...attemptSentences(box, claims), trustSentence(box, claims), unknownRootSentence(box)),
      ]),
  };
}
