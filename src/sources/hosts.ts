import { type HostPin, isPublicName, KUBERNETES_HEADER, parseHosts } from "../formats/hosts.ts";
import type { Sources } from "../model/sources.ts";
import { redactText } from "../redact/text.ts";
import { compact, splitOnce, splitWords } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { holdsAny, type Show, withCuts } from "./shared/shown.ts";

export interface HostsFacts {
  resolvers: string[];
  hosts: HostPin[];
  /** /etc/hosts starts with the comment that Kubernetes writes. */
  hasKubernetesHosts: boolean;
  /** Public names that /etc/hosts sends elsewhere. */
  pins: HostPin[];
}

const ADDRESS = /^(?:\d+\.\d+\.\d+\.\d+|[0-9A-Fa-f:.]*:[0-9A-Fa-f:.]*:[0-9A-Fa-f:.]*)$/;

/** Only entries are kept, and the comment that Kubernetes writes. Any other line could hold anything. */
function hostEntries(lines: string[]): string[] {
  return lines.flatMap((line) => {
    if (line.startsWith(KUBERNETES_HEADER)) return KUBERNETES_HEADER;
    const [address = "", ...names] = splitWords(splitOnce(line, "#")[0]);
    const isEntry =
      address.length < 50 &&
      ADDRESS.test(address) &&
      names.length > 0 &&
      names.every((name) => /^[\w(][\w.()-]*$/.test(name));
    return isEntry ? [address, ...names.map(redactText)].join(" ") : [];
  });
}

function nameserverLines(lines: string[]): string[] {
  return lines.flatMap((line) => {
    const [keyword, address = ""] = line.split(/[ \t\r#;%]+/);
    return keyword === "nameserver" && address.length < 50 && ADDRESS.test(address) ? `nameserver ${address}` : [];
  });
}

export function hostsFacts(sources: Sources): HostsFacts {
  const hosts = parseHosts(sources.lines("hosts"));
  const hostname = sources.first("hostname")?.toLowerCase();
  const isOwnName = (name: string): boolean => name === hostname || name.startsWith(`${hostname}.`);
  return {
    resolvers: compact(sources.lines("resolvers").map((line) => splitWords(line)[1])),
    hosts,
    hasKubernetesHosts: sources.lines("hosts").includes(KUBERNETES_HEADER),
    pins: hosts.filter(({ name, address }) => isPublicName(name) && !isOwnName(name) && address !== "0.0.0.0"),
  };
}

const showHosts: Show = ({ sources, quoted }) => {
  const lines = sources.lines("hosts").map((line) => (line === KUBERNETES_HEADER ? `${line}...` : line));
  // A comment at the end of a line is not kept.
  const isHeader = quoted.includes(KUBERNETES_HEADER);
  return [
    {
      command: isHeader ? "head -1 /etc/hosts" : "sed 's/#.*//' /etc/hosts | xargs -L1",
      lines: isHeader ? lines.slice(0, 1) : withCuts(lines, holdsAny(quoted), false),
    },
  ];
};

export default {
  resolvers: { filter: nameserverLines },
  hosts: { filter: hostEntries, show: showHosts },
} satisfies SourceModules;
