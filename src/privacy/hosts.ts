import { parseAddress } from "../formats/address.ts";
import { isPublicName } from "../formats/hosts.ts";
import { containsMask } from "../redact/values.ts";
import { glob, globAny, isLiteral } from "../util/glob.ts";
import { COMMON_WORDS } from "./common-words.ts";
import { type Names, REACH } from "./names.ts";
import { STAND_IN } from "./stand-ins.ts";
import { wordsIn } from "./words.ts";

/** `db.example.com:5432`, `[2001:db8::1]:443` or `*.example.com` */
const HOST_AND_PORT = /^(\[|\*\.)?(.*?)(\]?(?::(?:\d*|<\w+>|\.\.\.)){0,2})$/s;
const CONTAINER_ID = /^[0-9a-f]{12}$/;
/** The `co` of `example.co.uk`. */
const SECOND_LEVEL = /^(?:com?|org|net|ac|edu|gov|or|ne)$/;
const MAX_LABELS = 12;

/** A label with several numbers could spell an address, as `ec2-192-0-2-1` does. */
function isPublicLabel(label: string, names: Names): boolean {
  const words = wordsIn(label).map(({ text }) => text);
  return words.every((word) => names.isPublic(word)) && words.filter((word) => /^\d+$/.test(word)).length < 2;
}

/** For a host that a vendor gives its customers, as in `acme.openai.azure.com`. Only the customer's labels go. */
function replaceLabels(host: string, names: Names): string {
  const replace = (label: string): string =>
    isPublicLabel(label, names) ? label : names.whole(label, "host", REACH.owner);
  return host.split(".").map(replace).join(".");
}

/** A stand-in that a signature's pattern still matches, or else the name, which is then the platform's. */
function fitting(pattern: string, host: string, names: Names): string {
  if (CONTAINER_ID.test(host) && !names.isLearning && !host.startsWith("000000"))
    return names.standIns.for(host, () => names.standIns.next("host").slice("host".length).padStart(12, "0"));
  const replaced = host.includes(".") ? replaceLabels(host, names) : names.unknownWords(host, "host");
  return glob(pattern, replaced.toLowerCase()) ? replaced : host;
}

function learnHost(labels: readonly string[], names: Names): void {
  const organisation = labels.length - (labels.length > 2 && SECOND_LEVEL.test(labels.at(-2) ?? "") ? 3 : 2);
  const isOwn = names.ownHosts.has(labels.join("."));
  for (const [i, label] of labels.entries()) {
    if (i === organisation) names.learn(label, "org", REACH.owner);
    else if (i < labels.length - 1 || i === 0) names.learn(label, "host", i === 0 && isOwn ? REACH.owner : REACH.word);
  }
}

function replaceHostName(written: string, names: Names): string {
  const host = written.toLowerCase();
  if (names.isKept(host) || COMMON_WORDS.has(host) || STAND_IN.test(host.replace(/\.internal$/, ""))) return written;
  const pattern = globAny(names.known.hosts, host) && names.known.hosts.find((each) => glob(each, host));
  if (pattern) return isLiteral(pattern) ? written : fitting(pattern, written, names);
  const labels = host.split(".");
  const dots = Array.from(labels.slice(0, MAX_LABELS), (_, i) => i);
  if (dots.some((i) => names.known.domains.has(labels.slice(i).join(".")))) return replaceLabels(written, names);
  // The box's own name with a domain after it is no pinned host, so its stand-in must start alike.
  const own = dots.find((i) => i > 0 && names.ownHosts.has(labels.slice(0, i).join(".")));
  if (own)
    return [labels.slice(0, own), labels.slice(own)].map((part) => replaceHostName(part.join("."), names)).join(".");
  if (/^\d{1,6}$/.test(host)) return written;
  if (labels.length === 1) names.notePlainName(host, "host");
  if (names.isLearning) learnHost(labels, names);
  if (names.isLearning) return written;
  if (labels.length === 1) return names.standIns.numbered(host, "host");
  // A public name must stay public, or its entry in /etc/hosts would no longer count as a pin.
  return names.standIns.for(
    host,
    () => names.standIns.next("host") + (isPublicName(host) ? ".example.net" : ".internal"),
  );
}

/** A host name or an address, with or without a port. */
export function replaceHost(text: string, names: Names): string {
  if (parseAddress(text)) return names.address(text);
  const [, before = "", host = "", after = ""] = HOST_AND_PORT.exec(text) ?? [];
  if (parseAddress(host)) return before + names.address(host) + after;
  // A port alone, a part of an address, or the wildcard of an allow-list.
  if (!/[^\d.*]/.test(host) && !names.ownHosts.has(host)) return text;
  return before + (containsMask(host) ? replaceLabels(host, names) : replaceHostName(host, names)) + after;
}
