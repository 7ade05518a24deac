import { probes } from "../catalogue/generated/probes.ts";
import type { RawMount } from "../formats/mountinfo.ts";
import { globAny } from "../util/glob.ts";

export interface HangingMounts {
  /** Mount points whose file system waits on a server or the host, which may be gone. */
  mayHang: string[];
  automounts: string[];
}

const { remoteFileSystems, hostFileSystems, automountFileSystems } = probes.collection;

export function findHangingMounts(mounts: readonly RawMount[]): HangingMounts {
  // The latest mount on a point hides the earlier ones.
  const types = new Map(mounts.map(({ at, type = "" }) => [at, type]));
  // If the root hangs, we would not be running.
  const pointsOf = (patterns: readonly string[]): string[] =>
    [...types].filter(([at, type]) => at !== "/" && globAny(patterns, type)).map(([at]) => at);
  return {
    mayHang: pointsOf([...remoteFileSystems, ...hostFileSystems]),
    automounts: pointsOf(automountFileSystems).filter((at) => !at.startsWith("/proc/")),
  };
}
