import { probes } from "../../catalogue/probes.ts";
import { parseGetcapLine } from "../../formats/getcap.ts";
import { TRUNCATED } from "../../model/outcome.ts";
import { exactPath, exactPathOfBytes } from "../../redact/exact-path.ts";
import { CAPABLE_FILE, REACHED } from "../../sources/reach-files.ts";
import { compact } from "../../util/text.ts";
import { findHangingMounts } from "../mounts.ts";
import { type Lines, NOT_UNDER_ROOT, type ReadContext } from "../read-context.ts";
import type { Entry } from "./listing.ts";
import { readVisibleMounts } from "./mounts.ts";
import { Rights } from "./rights.ts";
import { Walk } from "./walk.ts";

export interface WalkOptions {
  root?: string;
  /** The trees of a --root folder that lie on this machine's mounts which may hang. */
  avoided: string[];
  seconds?: number;
  onProgress: (entries: number) => void;
}

/** Well below the kernel's limit on a command line. */
const BYTES_PER_GETCAP = 96 * 1024;

function toBytes(path: string): string {
  return Buffer.from(path).toString("latin1");
}

function toRecord(entry: Entry): string {
  const { path, can, mode, target } = entry;
  return REACHED.format({
    ...entry,
    path: exactPathOfBytes(path),
    can: can || "-",
    mode: mode?.toString(8),
    target: target && exactPathOfBytes(String(target)),
  });
}

/** Asks getcap about programs a batch at a time, since Node has no call that reads an extended attribute. */
export class CapabilityReader {
  private readonly records: string[] = [];
  private readonly batches: string[][] = [];
  private room = 0;
  private isMissing = false;

  constructor(private readonly context: ReadContext) {}

  add(bytes: string): void {
    if (this.room < bytes.length) {
      this.batches.push([]);
      this.room = BYTES_PER_GETCAP;
    }
    this.batches.at(-1)?.push(Buffer.from(bytes, "latin1").toString());
    this.room -= bytes.length + 1;
  }

  /** Asks about the batches that are full, or about all. */
  async read(which: "full" | "all"): Promise<string[]> {
    if (!this.context.isLive) this.context.recordOutcome(NOT_UNDER_ROOT);
    for (const paths of this.batches.splice(0, this.batches.length - (which === "full" ? 1 : 0))) {
      if (this.isMissing) break;
      const { status, value } = await this.context.run(["getcap", ...paths]);
      this.isMissing = status === "skipped";
      for (const { path, capabilities } of compact(value?.lines.map(parseGetcapLine) ?? []))
        if (this.context.files.ignoring("any", "it is kept if in doubt").may(path, "enter") !== "no")
          this.records.push(CAPABLE_FILE.format({ program: exactPath(path), capabilities }));
    }
    return this.records;
  }
}

export async function readReachedFiles(
  context: ReadContext,
  capabilities: CapabilityReader,
  { root = "", avoided, seconds = probes.reach.limits.seconds, onProgress }: WalkOptions,
): Promise<Lines> {
  const mounts = await context.shared(readVisibleMounts);
  // Without the table, any folder could be a mount that hangs.
  if (context.isLive && !mounts.size)
    return context.recordOutcome({ status: "masked", note: "the mount table could not be read" });
  const { mayHang, automounts } = findHangingMounts([...mounts.values()]);
  const cwd = context.files.ignoring("any", "it is only a hint").link("/proc/self/cwd").value;
  const hints = compact([cwd, context.environment?.HOME, ...(context.environment?.PATH?.split(":") ?? [])]);
  const walk = new Walk({
    root: toBytes(root),
    rights: new Rights(context),
    mounts,
    avoided: [...mayHang, ...automounts, ...avoided.map(toBytes)],
    knownPaths: [...probes.reach.wellKnownPaths, ...hints.map(toBytes)],
    seconds,
    onProgram: (path) => capabilities.add(path),
    async onProgress(entries) {
      onProgress(entries);
      await capabilities.read("full");
      await new Promise(setImmediate);
    },
  });
  const { stackTraceLimit } = Error;
  // Each refusal from the kernel is an exception, and its stack trace is most of its cost.
  Error.stackTraceLimit = 0;
  const entries = await walk.run().finally(() => Object.assign(Error, { stackTraceLimit }));
  if (entries.some(({ inside }) => inside === "cut")) context.recordOutcome(TRUNCATED);
  return entries.map(toRecord);
}
