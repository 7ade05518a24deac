import { RecordType, type Sources } from "../model/records.ts";
import { uniqueBy } from "../util/text.ts";
import type { Mount } from "./mounts.ts";
import { type MaskKind, type NamedPath, namedPathFacts, pathRecord, toMaskKind } from "./named-paths.ts";
import { type FileFacts, fileFacts, fileRecord } from "./shared/file-facts.ts";
import type { SourceModules } from "./shared/module.ts";

export interface Mask {
  path: string;
  kind: MaskKind;
}

/** What a sandbox on the user's own machine hides and leaves open. A scan looks only where it seems to be in one. */
export interface LocalSandbox {
  /** The paths that something empty is mounted on. There need not be anything under it. */
  masks: Mask[];
  /** The socket files in view. Their servers may be outside. */
  sockets: FileFacts[];
  /** The files that set a sandbox's rules, or name commands that run outside it. */
  settings: NamedPath[];
}

/** `path=/home/dev/.aws kind=empty` */
export const MASK = new RecordType("masks", { path: "path", kind: "plain" });
export const OUTSIDE_SOCKET = fileRecord("outside-sockets");
export const SANDBOX_SETTING = pathRecord("sandbox-settings");

/** Every jail covers parts of these, and hides nothing of the user's by it. */
export const KERNEL_TREES = /^\/(?:proc|sys|dev)(?:\/|$)/;

export function localSandboxFacts(sources: Sources, mounts: readonly Mount[]): LocalSandbox {
  const tested = sources.records(MASK).map(({ path = "?", kind }) => ({ path, kind: toMaskKind(kind) ?? "empty" }));
  // The mount table alone shows these, so they are known from any capture.
  const nulls = mounts
    .filter(
      ({ at, root, type, isHidden }) =>
        !isHidden && root === "/null" && /tmpfs$/.test(type ?? "") && !KERNEL_TREES.test(at),
    )
    .map(({ at }): Mask => ({ path: at, kind: "null" }));
  return {
    masks: uniqueBy([...tested, ...nulls], ({ path }) => path),
    sockets: fileFacts(sources, OUTSIDE_SOCKET),
    settings: namedPathFacts(sources, SANDBOX_SETTING),
  };
}

export default {
  masks: { records: [MASK] },
  "outside-sockets": { records: [OUTSIDE_SOCKET] },
  "sandbox-settings": { records: [SANDBOX_SETTING] },
} satisfies SourceModules;
