import { type Evidence, TRAIT_IDS } from "../analyze/types.ts";
import { hasContent } from "../model/capture.ts";
import type { Attempt } from "../sources/tls.ts";
import { clip, compact, count, someOf, unique } from "../util/text.ts";
import { formatSize } from "../util/units.ts";
import { signalList } from "./claims.ts";
import { isFilledIn } from "./console-blocks.ts";
import { type Block, NO_HEADER, paragraph, type Section, section, table } from "./document.ts";
import { escapeInvisible } from "./render/escape.ts";
import { describeProgram } from "./rows/actors.ts";
import { describeTrust } from "./rows/traffic.ts";
import { inventoryTable } from "./short-document.ts";
import { TRAIT_WORDS } from "./traits.ts";
import type { Report } from "./types.ts";

const ADDRESS_SOURCES: Record<string, string> = {
  hosts: "/etc/hosts",
  dns: "DNS",
  literal: "the command line",
  proxy: "the proxy",
};

const DUMPABLE_WORDS = {
  yes: "It is dumpable (inferred)",
  no: "It is non-dumpable, or a security module guards it (inferred)",
  unknown: "Whether it is dumpable cannot be observed",
};
const MEMORY_WORDS = { refused: "would be refused", allowed: "would open", unknown: "may or may not open" };

/** Leaves out the labels that have no value. */
function labelledTable(values: Record<string, string | undefined>): Block {
  const rows = Object.entries(values).flatMap(([label, text]) => (text === undefined ? [] : [[label, text]]));
  return table(NO_HEADER, rows);
}

function confinementTable({ facts: { tenant }, roles: { pid1 } }: Report): Block {
  const access = pid1 && `/proc/1/mem ${MEMORY_WORDS[pid1.memory]}: ${pid1.memoryReason}. It was not tried.`;
  const removed = tenant.removedCapabilities?.join(", ").replaceAll("CAP_", "") || "none";
  const confinement = compact([
    tenant.seccomp && `seccomp ${tenant.seccomp}`,
    tenant.noNewPrivileges !== undefined && `NoNewPrivs ${tenant.noNewPrivileges ? 1 : 0}`,
    tenant.yama !== undefined && `Yama ${tenant.yama}`,
    tenant.securityModules && `modules ${tenant.securityModules.join(", ")}`,
    tenant.securityLabel && `label ${tenant.securityLabel}`,
  ]);
  return labelledTable({
    "PID 1": pid1 && `${DUMPABLE_WORDS[pid1.dumpable]}. ${access}`,
    Capabilities:
      tenant.capabilities && `${tenant.capabilities.length} in effect; removed from the bounding set: ${removed}`,
    Confinement: confinement.join("; ") || undefined,
  });
}

function programSearch({ facts: { processes } }: Report): (Block | undefined)[] {
  const { sought = [], bytes, seconds } = processes.search ?? {};
  const searched = processes.list.flatMap(({ program }) => (program?.path && program.status !== "self" ? program : []));
  const notFound = sought.filter((text) => !searched.some(({ found }) => found.includes(text)));
  const budget = compact([bytes && formatSize(bytes), seconds && `${seconds} s`]).join(" and ");
  const note = compact([
    notFound.length && `${count(notFound.length, "other string")} were sought in vain.`,
    budget && `The search stops at ${budget}.`,
  ]).join(" ");
  const rows = [...new Map(searched.map((program) => [program.path, program])).values()].map((program) => [
    `${program.path}${program.via === "name" ? " (found by its name)" : ""}`,
    describeProgram(program) ?? "",
    compact([
      program.found.join(", ") || (program.status === "ok" && sought.length > 0 && "none of the strings"),
      program.status !== "ok" && `not searched whole: ${program.status}`,
    ]).join("; "),
  ]);
  return [table(["Program", "Kind", "Holds"], rows), searched.length && note ? paragraph(note, "aside") : undefined];
}

function attemptRow(attempt: Attempt): string[] {
  const { host, port, address, addressFrom = "", proxy, version, alpn } = attempt;
  const route = proxy
    ? `through ${proxy}`
    : address && `${address}, from ${ADDRESS_SOURCES[addressFrom] ?? "an unknown source"}`;
  const result = compact([describeTrust(attempt), version, alpn && `ALPN ${alpn}`]).join("; ");
  return [`${host}:${port}`, route ?? "", result];
}

function certificateChain({ host, port, chain: certificates }: Attempt, report: Report): Block {
  return {
    type: "evidence",
    title: `The chain of ${host}:${port}:`,
    quotes: certificates.map(({ subject, issuer, validFrom, validTo, sha256 }) => ({
      says: `${subject}, issued by ${issuer}${validTo ? `, valid from ${validFrom} to ${validTo}` : ""}`,
      saw: sha256 && `sha256:${sha256}`,
      tag: isFilledIn(report, "tls") ? "filled in" : "observed in tls",
      stance: "for",
    })),
  };
}

function describeCandidate({ name, evidence }: Report["candidates"][number]): string {
  const seen = unique(compact(evidence.map(({ saw }) => saw && clip(saw, 60))));
  return seen.length ? `${name} (${someOf(seen, 2)})` : name;
}

function firstFew<Item>(items: readonly Item[], describe: (item: Item) => string = String): string | undefined {
  return items.length ? items.slice(0, 8).map(describe).join("; ") + (items.length > 8 ? "; ..." : "") : undefined;
}

function networkTable({ facts: { network } }: Report): Block {
  const { interfaces, addresses, routes, resolvers, pins, proxies, authorities } = network;
  return labelledTable({
    Interfaces: firstFew(interfaces),
    Addresses: firstFew(
      addresses,
      ({ address, kind, device }) => `${address}${device ? ` on ${device}` : ""}, ${kind}`,
    ),
    Routes: firstFew(routes, ({ to, via, device }) =>
      compact([to, via && `via ${via}`, device && `on ${device}`]).join(" "),
    ),
    Resolvers: firstFew(resolvers),
    Pinned: firstFew(pins, ({ name, address }) => `${name} to ${address}`),
    Proxies: firstFew(proxies, ({ name, value }) => compact([name, value]).join("=")),
    "Private CAs": firstFew(authorities, ({ subject, path, variables }) =>
      compact([subject, `in ${path}`, variables.length && `(${variables.join(", ")})`]).join(" "),
    ),
  });
}

function unreadSources({ sources, facts, origin }: Report): Block {
  const entries = Object.entries(sources);
  const withStatus = (status: string): string | undefined => {
    const ids = entries
      .filter(([, source]) => source.status === status && (!source.partial || status === "truncated"))
      .map(([id, { note }]) => (note && status !== "masked" ? `${id} (${note})` : id));
    return ids.length ? `${status}: ${ids.join(", ")}` : undefined;
  };
  const partial = entries
    .filter(([, source]) => source.partial && (source.note || !hasContent(source)))
    .map(([id, { note, status }]) => `in part: ${id} (${note ?? status})`);
  const skipped = entries
    .filter(([, { status, note, partial }]) => status === "skipped" && note && !partial)
    .map(([id]) => id);
  const unsearched = facts.processes.list.flatMap(({ program }) =>
    program?.path && !["ok", "self"].includes(program.status ?? "ok") ? `${program.path} (${program.status})` : [],
  );
  const items = compact([
    ...["timeout", "denied", "masked", "truncated"].map(withStatus),
    ...partial,
    unsearched.length && `not searched whole: ${someOf(unique(unsearched))}`,
    origin !== "transcript" && skipped.length && `skipped: ${skipped.join(", ")}`,
  ]);
  return { type: "list", items };
}

function traitsTable({ verdict: { layout } }: Report): Block {
  const why = ({ says, saw, source }: Evidence): string => `${says}${saw && source !== "processes" ? `: ${saw}` : ""}`;
  const rows = TRAIT_IDS.map((id) => [
    TRAIT_WORDS[id].label,
    layout.traits[id].value,
    layout.traits[id].evidence.slice(0, 3).map(why).join(". "),
  ]);
  return table(["Trait", "Holds", "Why"], rows);
}

export function appendix(report: Report): Section[] {
  const { verdict, candidates, facts } = report;
  const claims = [verdict.vmm, ...verdict.containers, ...verdict.platforms];
  const { attempts } = facts.egress;
  const withChain = attempts.filter(({ isSurvey, port }) => !isSurvey || port === 443);
  // A signature file is untrusted, so only plain HTTPS addresses become links.
  const links = claims.flatMap(({ name, references = [] }) =>
    references
      .filter((address) => /^https:\/\/[^\s<>"`]+$/.test(address) && escapeInvisible(address) === address)
      .map((address) => ({ label: name, address })),
  );
  return [
    section("Appendix: the signals", [
      ...claims.map(signalList),
      candidates.length && paragraph(`Too weak to name: ${candidates.map(describeCandidate).join(", ")}.`, "aside"),
      links.length && paragraph("The catalogue's sources for these:"),
      { type: "links", links },
    ]),
    section("Appendix: the layout's traits", [traitsTable(report), confinementTable(report), ...programSearch(report)]),
    section("Appendix: the network", [
      networkTable(report),
      table(["Target", "Route", "Result"], attempts.map(attemptRow)),
      ...withChain.map((attempt) => certificateChain(attempt, report)),
    ]),
    section("Appendix: hardware", [inventoryTable(report)]),
    section("Appendix: what could not be read", [unreadSources(report)]),
  ];
}
