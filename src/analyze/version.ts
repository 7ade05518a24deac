import type { VersionRange, VmmSignature } from "../catalogue/types.ts";
import { compact } from "../util/text.ts";
import type { Score } from "./score.ts";

function compareVersions(a: string, b: string): number {
  const [left, right] = [a.split(".").map(Number), b.split(".").map(Number)];
  return left.map((part, i) => part - (right[i] ?? part)).find(Boolean) ?? 0;
}

/** The versions that fit every sign. Undefined if there is no sign, or if they contradict each other. */
export function versionOf({ entry, hits }: Score<VmmSignature>): VersionRange | undefined {
  const signs = (entry.versions ?? []).filter(({ all }) => all.every((id) => hits.some((hit) => hit.id === id)));
  const from = compact(signs.map((sign) => sign.from))
    .sort(compareVersions)
    .at(-1);
  const [to] = compact(signs.map((sign) => sign.to)).sort(compareVersions);
  if (from && to) return compareVersions(from, to) <= 0 ? { from, to } : undefined;
  return from ? { from } : to ? { to } : undefined;
}
