import { type HostPin, isPublicName, KUBERNETES_HEADER, parseHosts } from "../formats/hosts.ts";
import type { Sources } from "../model/records.ts";
import { redactText } from "../redact/text.ts";
import { compact, splitOnce, splitWords } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { containsAny, excerpt, type Show } from "./shared/shown.ts";

export interface HostsFacts {
  resolvers: string[];
  hosts: HostPin[];
  /** /etc/hosts starts with the comment that Kubernetes writes. */
  hasKubernetesHosts: boolean;
  /** The entries of /etc/hosts that override a public DNS name. */
  pins: HostPin[];
}

const ADDRESS = /^(?:\d+\.\d+\.\d+\.\d+|[0-9A-Fa-f:.]*:[0-9A-Fa-f:.]*:[0-9A-Fa-f:.]*)$/;

function isAddress(word: string): boolean {
  return word.length < 50 && ADDRESS.test(word);
}

/** Keeps entries such as `192.0.2.1 api.example.com`, and Kubernetes's header. Any other line could hold a secret. */
function hostEntries(lines: string[]): string[] {
  return lines.flatMap((line) => {
    if (line.startsWith(KUBERNETES_HEADER)) return KUBERNETES_HEADER;
    const [address = "", ...names] = splitWords(splitOnce(line, "#")[0]);
    const isEntry = isAddress(address) && names.length > 0 && names.every((name) => /^[\w(][\w.()-]*$/.test(name));
    return isEntry ? [address, ...names.map(redactText)].join(" ") : [];
  });
}

/** /etc/resolv.conf: `nameserver 192.0.2.53` */
function nameserverLines(lines: string[]): string[] {
  return lines.flatMap((line) => {
    const [keyword, address = ""] = line.split(/[ \t\r#;%]+/);
    return keyword === "nameserver" && isAddress(address) ? `nameserver ${address}` : [];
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
  if (quoted.includes(KUBERNETES_HEADER)) return [{ command: "head -1 /etc/hosts", lines: lines.slice(0, 1) }];
  return [{ command: "cat /etc/hosts", lines: excerpt(lines, containsAny(quoted), false) }];
};

export default {
  resolvers: { lines: "text", filter: nameserverLines },
  hosts: { lines: "hosts-entry", filter: hostEntries, show: showHosts },
} satisfies SourceModules;
