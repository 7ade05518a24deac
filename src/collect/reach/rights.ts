import { accessSync, constants, type Stats } from "node:fs";
import { heldCapabilities } from "../../formats/capabilities.ts";
import { effectiveId, statusField } from "../../formats/proc-status.ts";
import { splitWords, toNumber } from "../../util/text.ts";
import type { ReadContext } from "../read-context.ts";

/** What the flags of an entry's mount forbid. */
export interface MountFlags {
  isReadOnly: boolean;
  allowsDevices: boolean;
  allowsSetId: boolean;
}

const { R_OK, W_OK, X_OK } = constants;
const NOBODY = 65_534;
const STICKY = 0o1000;
const NOT_ASCII = /[\x80-\xff]/;

/** A path of the walk, which has one character for each byte, as node:fs takes it. */
export function systemPath(bytes: string): string | Buffer {
  return NOT_ASCII.test(bytes) ? Buffer.from(bytes, "latin1") : bytes;
}

/** Works out what the tenant may do with an entry. The mode rules most things out, and the kernel is asked the rest. */
export class Rights {
  readonly uid: number;
  readonly groups: number[];
  private readonly overridesModes: boolean;
  private readonly isLive: boolean;

  /** Under --root the tenant is the user in the tree's /proc/self/status, or else nobody, and only modes count. */
  constructor({ files, isLive, uid }: ReadContext) {
    const status = files.ignoring("any", "a live scan knows its own ids").read("/proc/self/status").value ?? "";
    const stored = (key: string): number => toNumber(effectiveId(statusField(status, key))) ?? NOBODY;
    this.isLive = isLive;
    this.uid = uid ?? stored("Uid");
    this.groups = isLive
      ? (process.getgroups?.() ?? [])
      : [stored("Gid"), ...splitWords(statusField(status, "Groups") ?? "").map(Number)];
    const capabilities = heldCapabilities(statusField(status, "CapEff"));
    this.overridesModes = capabilities?.some((name) => name.startsWith("CAP_DAC_")) ?? this.uid === 0;
  }

  /** The letters of `RIGHTS` for a file. Whether one that all may read is really readable is left to `confirmsRead`. */
  ofFile(path: string, stats: Stats, mount: MountFlags): string {
    if (stats.uid === this.uid && !mount.isReadOnly) return this.ofOwn(path, stats);
    const isReadable = (stats.mode & 0o044) === 0o044 || this.may(path, stats, R_OK);
    const isWritable = !mount.isReadOnly && this.may(path, stats, W_OK);
    if (isReadable) return isWritable ? "rw" : "r";
    return (isWritable ? "w" : "") + (this.mayRun(path, stats) ? "x" : "");
  }

  ofFolder(path: string, stats: Stats, mount: MountFlags): string {
    if (stats.uid === this.uid && !mount.isReadOnly) return this.ofOwn(path, stats).replace(/(w?)o/, "$1xdo");
    const listing = this.may(path, stats, R_OK) ? "r" : "";
    if (!this.may(path, stats, X_OK)) return listing;
    if (mount.isReadOnly || !this.may(path, stats, W_OK)) return `${listing}x`;
    return `${listing}wx${stats.mode & STICKY ? "" : "d"}`;
  }

  /** For a device, a FIFO or a socket, which a read-only mount does not protect. To connect to a socket is to write. */
  ofSpecial(path: string, stats: Stats, mount: MountFlags): string {
    if (!mount.allowsDevices && (stats.isCharacterDevice() || stats.isBlockDevice())) return "";
    const mayChangeMode = stats.uid === this.uid && !mount.isReadOnly;
    const read = !stats.isSocket() && (mayChangeMode || this.may(path, stats, R_OK)) ? "r" : "";
    return read + (mayChangeMode || this.may(path, stats, W_OK) ? "w" : "") + (mayChangeMode ? "o" : "");
  }

  mayRun(path: string, stats: Stats): boolean {
    return this.may(path, stats, X_OK);
  }

  confirmsRead(path: string): boolean {
    return !this.isLive || this.access(path, R_OK);
  }

  /** An owner can give itself what the mode withholds. What else refuses it, such as the immutable flag, stands. */
  private ofOwn(path: string, stats: Stats): string {
    const has = (right: number): boolean => !(stats.mode & (right << 6)) || this.may(path, stats, right);
    return `${has(R_OK) ? "r" : ""}${has(W_OK) ? "w" : ""}o`;
  }

  private may(path: string, { mode, uid, gid }: Stats, right: number): boolean {
    // With an ACL the group's bits are its mask, so no entry of the ACL gives what they and the others' bits lack.
    const candidates = uid === this.uid ? right << 6 : (right << 3) | right;
    if (!(mode & candidates) && !this.overridesModes) return false;
    if (this.isLive) return this.access(path, right);
    if (uid === this.uid || this.overridesModes) return true;
    return (mode & (this.groups.includes(gid) ? right << 3 : right)) !== 0;
  }

  private access(path: string, right: number): boolean {
    try {
      accessSync(systemPath(path), right);
      return true;
    } catch {
      return false;
    }
  }
}
