import type { VersionRange, VmmSignature } from "../catalogue/types.ts";
import { compact } from "../util/text.ts";
import type { Score } from "./score.ts";

/** Compares only the parts that both have, so `1.12` equals `1.12.3`. */
function compareVersions(a: string, b: string): number {
  const right = b.split(".").map(Number);
  const differences = a.split(".").map((part, i) => Number(part) - (right[i] ?? Number(part)));
  return differences.find(Boolean) ?? 0;
}

/** The versions that fit every sign. Undefined if there is no sign, or if they contradict each other. */
export function versionOf({ entry, hits }: Score<VmmSignature>): VersionRange | undefined {
  const signs = (entry.versions ?? []).filter(({ all }) => all.every((id) => hits.some((hit) => hit.id === id)));
  const from = compact(signs.map((sign) => sign.from))
    .sort(compareVersions)
    .at(-1);
  const [to] = compact(signs.map((sign) => sign.to)).sort(compareVersions);
  if (from && to) return compareVersions(from, to) <= 0 ? { from, to } : undefined;
  if (from) return { from };
  return to ? { to } : undefined;
}
