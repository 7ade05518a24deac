import { detectable } from "../catalogue/catalogue.ts";
import { probes, SPECS } from "../catalogue/probes.ts";
import type { Catalogue, SignalField } from "../catalogue/types.ts";
import { looksLikeHost } from "../formats/host-name.ts";
import { memoize } from "../util/memo.ts";
import { splitOnce } from "../util/text.ts";
import { COMMON_WORDS } from "./common-words.ts";
import { lowerWordsIn, partsOf } from "./words.ts";

/** What identifies nobody, whatever the box. */
export interface PublicNames {
  /** The common words, and every word that a signature or a probe tests for. No fact can rest on any other word. */
  words: ReadonlySet<string>;
  /** Glob patterns. */
  users: string[];
  hosts: string[];
  mountSources: string[];
  addresses: string[];
  /** The domains that vendors and model providers own. */
  domains: ReadonlySet<string>;
}

/** `vda1`, `nvme0n1p2`, `enp0s31f6` or `0xd0000000`. The kernel chose these. */
const DEVICE =
  /^(?:(?:[hsv]|xv)d[a-z]\d*|(?:nvme|mmcblk|loop|md|nbd)\d+(?:[np]\d+)*|(?:en|wl)(?:[opsfd]\d+)+|0x[\da-f]+)$/;
/** A longer number could be an account's. */
const TOO_SHORT_TO_IDENTIFY = /^(?:[a-z]{1,2}|\d{1,6})$/;

/** `word` is as it was written, since its capitals divide it: `NetworkManager`. */
export function isPublicWord(word: string, words: ReadonlySet<string>): boolean {
  const lower = word.toLowerCase();
  if (words.has(lower) || DEVICE.test(lower)) return true;
  const parts = partsOf(word);
  // In a hash such as 3fa2c41b every part is short.
  return parts.length <= 3 && parts.every((part) => words.has(part) || TOO_SHORT_TO_IDENTIFY.test(part));
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}

export const publicNamesOf = memoize((catalogue: Catalogue): PublicNames => {
  const signals = detectable(catalogue).flatMap((entry) => entry.signals);
  const patternsOf = (...fields: SignalField[]): string[] =>
    signals.filter(({ field }) => fields.includes(field)).flatMap(({ match }) => match);
  const { access, collection, inference, processes, redaction } = probes;
  const tested = stringsIn([
    signals.map(({ match, except }) => [match, except]),
    detectable(catalogue).map(({ id }) => id),
    catalogue.platforms.map(({ operators, credentials }) => [operators, credentials]),
    catalogue.programs.map(({ process }) => process),
    Object.values(SPECS).map(({ paths, when, reads }) => [paths, when, reads?.filter((read) => read.startsWith("/"))]),
    [access, collection, inference, processes, Object.keys(processes.desktops), redaction],
  ]);
  const namedHosts = signals.flatMap(({ match }) => match.join(" ").match(/[\w.-]+/g) ?? []).filter(looksLikeHost);
  const homeOwners = patternsOf("path").flatMap((path) => /(?<=^\/home\/)[^/]+/.exec(path) ?? []);
  return {
    words: new Set([...COMMON_WORDS, ...tested.flatMap(lowerWordsIn)]),
    users: [...redaction.commonNames, ...patternsOf("user"), ...homeOwners],
    hosts: [...redaction.commonNames, ...patternsOf("hostname", "hosts"), ...inference.modelHosts, ...namedHosts],
    mountSources: patternsOf("mount-source").map((pattern) => splitOnce(pattern, " ")[0]),
    addresses: patternsOf("network"),
    domains: new Set([...redaction.publicDomains, ...namedHosts]),
  };
});
