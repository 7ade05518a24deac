import probeFiles from "./generated/probes.json";
import type { SourceId } from "./generated/source-ids.ts";
import sourceSpecs from "./generated/sources.json";

// The YAML files at the top of probes/, as the build compiles them.

export type { CustomSourceId, SourceAttributes, SourceId } from "./generated/source-ids.ts";

/** One field of a `table` source's records. */
export interface AttributeSpec {
  /** A file in the entry's directory. `name/` lists a subdirectory, and `.` reads the entry's own symbolic link. */
  file: string;
  /** How the value is redacted; see sources/shared/attributes.ts. Required, so nothing is stored raw by default. */
  store: "text" | "path" | "digest" | "mapper-uuid" | "parent-name";
}

/** One entry of probes/sources.yaml. */
export interface SourceSpec {
  id: SourceId;
  /**
   * - `file`: the lines of the first of `paths` that can be read.
   * - `table`: a record of `attributes` for each directory that `paths` match.
   * - `command`: the output of `argv`.
   * - `stat`: the owner, mode and age of each of `paths`.
   * - `custom`: a function listed in collect/readers/index.ts.
   * - `none`: not read in a default scan, or derived from other sources.
   */
  read: "file" | "table" | "command" | "stat" | "custom" | "none";
  /** What `guestscope probes` lists, if not just `paths` or `argv`. `{name}` expands to a list in source-reads.ts. */
  reads?: string[];
  /** Why it is read, as `guestscope probes` prints it. */
  why: string;
  /** A shell command that shows the same data. A report suggests it when the source is missing. */
  equivalent: string;
  paths: string[];
  /** Glob patterns. A line is stored if it matches `keep`, or there is no `keep`, and does not match `drop`. */
  keep?: string[];
  drop?: string[];
  attributes?: Record<string, AttributeSpec>;
  argv?: string[];
  /** The command runs only if this path exists. */
  when?: string;
  /** It reads only files, and so is read while the commands run, which would otherwise be a wait. */
  late?: boolean;
  /** The command-line option without which the source is not read. */
  flag?: string;
  /** Every box has this data, so a missing file (under gVisor, or in a saved tree) counts as unseen, not absent. */
  alwaysExists?: boolean;
  /** Reading it may need root, so it is normal for another user to be denied. */
  needsRoot?: boolean;
  /** Its priority in `collector --compact`, where 1 is printed first and cut last. Without one it is left out. */
  compact?: number;
}

export const SPECS = sourceSpecs as Record<SourceId, SourceSpec>;
/** In the order of probes/sources.yaml, which captures and reports keep. */
export const SOURCE_IDS = Object.keys(SPECS) as SourceId[];

/** The other files, by name. Their types follow from their contents, and the YAML explains each key. */
export const probes = probeFiles;
