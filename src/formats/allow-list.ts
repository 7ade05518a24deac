import { compact, unique } from "../util/text.ts";

const HOST = /^(?:\*?\.)?(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+(?::\d{1,5})?$/;

/** `api.example.com`, `*.example.com` or `.example.com`, or the same as a URL or a regular expression: `^example\.com$`. */
export function allowedHost(entry: string): string | undefined {
  const host = entry
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\/([^/@]*)\/?$/, "$1")
    .replace(/^\^|\$$|\\/g, "")
    .replace(/^\.\*\./, "*.");
  return host.length <= 253 && HOST.test(host) ? host : undefined;
}

/** A file with a host on each line, and comments after `#`. It is no such list if most of its lines are something else. */
export function parseAllowList(text: string): string[] {
  const entries = compact(text.split(/\r?\n/).map((line) => line.replace(/#.*/, "").trim()));
  const hosts = compact(entries.map(allowedHost));
  return hosts.length * 2 > entries.length ? unique(hosts) : [];
}
