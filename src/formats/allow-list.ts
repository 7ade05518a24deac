import { compact, splitWords, unique } from "../util/text.ts";
import type { Setting } from "./agent-settings.ts";

const HOST = /^(?:\*|(?:\*?\.)?(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+(?::\d{1,5})?)$/;
const ALLOW_WORD = /^(?:allow(?:ed|list)?|white(?:list(?:ed)?)?)$/;
/** All that a name may say beside an `ALLOW_WORD`. Any other word, such as `origins` or `tokens`, is about something else. */
const NEUTRAL_WORD =
  /^(?:list|file|path|txt|conf|lst|domains?|hosts?|hostnames?|urls?|sites?|egress|outbound|network|net|proxy|sandbox|acl|default|global|policy|rules?|destinations?|upstreams?)$/;

/** Whether a flag, a key or a file's name says that it holds the hosts that may be reached, as `--allowed-domains` does. */
export function namesAllowList(name: string, ownWords: readonly string[] = []): boolean {
  const words = compact(
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase()
      .split(/[^a-z]+/),
  );
  const isNeutral = (word: string): boolean => NEUTRAL_WORD.test(word) || ownWords.includes(word);
  return words.some((word) => ALLOW_WORD.test(word)) && words.every((word) => ALLOW_WORD.test(word) || isNeutral(word));
}

/** `api.example.com`, `*.example.com`, `.example.com` or `*`, or the same as a URL or a regular expression: `^example\.com$`. */
export function allowedHost(entry: string): string | undefined {
  const host = entry
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\/([^/@]*)\/?$/, "$1")
    .replace(/^\^|\$$|\\/g, "")
    .replace(/^\.\*(?=\.|$)/, "*");
  return host.length <= 253 && HOST.test(host) ? host : undefined;
}

/** A file with a host on each line, and comments after `#`. It is no such list if most of its lines are something else. */
export function parseAllowList(text: string): string[] {
  const entries = compact(text.split(/\r?\n/).map((line) => line.replace(/#.*/, "").trim()));
  const hosts = compact(entries.map(allowedHost));
  return hosts.length * 2 > entries.length ? unique(hosts) : [];
}

/**
 * The hosts, or files of hosts, that Squid's or Tinyproxy's configuration allows.
 *   acl ok dstdomain .example.com "/etc/squid/more"     FilterDefaultDeny Yes
 *   http_access allow CONNECT ok                        Filter "/etc/tinyproxy/filter"
 */
export function allowedByProxyRules(text: string): Setting[] {
  const lines = text.split("\n").map((line) => splitWords(line.replace(/#.*|"/g, "")));
  const starting = (...words: string[]): string[][] =>
    lines.filter((line) => words.every((word, i) => line[i]?.toLowerCase() === word));
  const allowed = starting("http_access", "allow").flat();
  const squid = starting("acl").filter(([, name = "", type]) => type === "dstdomain" && allowed.includes(name));
  const tinyproxy = starting("filterdefaultdeny", "yes").length ? starting("filter") : [];
  const values = [...squid.flatMap((line) => line.slice(3)), ...tinyproxy.flatMap((line) => line.slice(1))];
  return values.map((value) => ({ label: "allowed-domains", value }));
}
