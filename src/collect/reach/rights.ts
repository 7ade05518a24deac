import { accessSync, constants, type Stats } from "node:fs";
import { heldCapabilities } from "../../formats/capabilities.ts";
import { effectiveId, statusField } from "../../formats/proc-status.ts";
import { splitWords, toNumber } from "../../util/text.ts";
import type { Files } from "../files.ts";
import type { ReadContext } from "../read-context.ts";

/** What the flags of an entry's mount forbid. */
export interface MountFlags {
  isReadOnly: boolean;
  allowsDevices: boolean;
  allowsSetId: boolean;
}

const { R_OK, W_OK, X_OK } = constants;
const BITS = { r: R_OK, w: W_OK };
type Right = keyof typeof BITS;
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
  /** Set under Landlock, where only a real open gives a yes. */
  private readonly opener?: Files;

  /** Under --root the tenant is the user in the tree's /proc/self/status, or else nobody, and only modes count. */
  constructor({ files, isLive, uid }: ReadContext) {
    const status = files.ignoring("any", "a live scan knows its own ids").read("/proc/self/status").value ?? "";
    const stored = (key: string): number => toNumber(effectiveId(statusField(status, key))) ?? NOBODY;
    this.isLive = isLive;
    if (isLive && !files.trustsAccess()) this.opener = files;
    this.uid = uid ?? stored("Uid");
    this.groups = isLive
      ? (process.getgroups?.() ?? [])
      : [stored("Gid"), ...splitWords(statusField(status, "Groups") ?? "").map(Number)];
    const capabilities = heldCapabilities(statusField(status, "CapEff"));
    this.overridesModes = capabilities?.some((name) => name.startsWith("CAP_DAC_")) ?? this.uid === 0;
  }

  /** The letters of `RIGHTS` for a file. */
  ofFile(path: string, stats: Stats, mount: MountFlags): string {
    if (this.mayChangeMode(stats, mount)) return `${this.ofOwn(path, stats, "r")}${this.ofOwn(path, stats, "w")}o`;
    const read = this.letter(path, stats, "r");
    const write = mount.isReadOnly ? "" : this.letter(path, stats, "w");
    return read + write + (!read && !this.opener && this.mayRun(path, stats) ? "x" : "");
  }

  ofFolder(path: string, stats: Stats, mount: MountFlags): string {
    if (this.mayChangeMode(stats, mount)) {
      const write = this.ofOwn(path, stats, "w");
      return `${this.ofOwn(path, stats, "r")}${write}x${write && "d"}o`;
    }
    const listing = this.letter(path, stats, "r");
    if (!this.may(path, stats, X_OK)) return listing;
    const write = mount.isReadOnly ? "" : this.letter(path, stats, "w");
    return `${listing}${write}x${write && !(stats.mode & STICKY) ? "d" : ""}`;
  }

  /** For a device, a FIFO or a socket, which a read-only mount does not protect. To connect to a socket is to write. */
  ofSpecial(path: string, stats: Stats, mount: MountFlags): string {
    if (!mount.allowsDevices && (stats.isCharacterDevice() || stats.isBlockDevice())) return "";
    const isOwn = this.mayChangeMode(stats, mount);
    const has = (right: Right): string => (isOwn ? this.ofOwn(path, stats, right) : this.letter(path, stats, right));
    return (stats.isSocket() ? "" : has("r")) + has("w") + (isOwn ? "o" : "");
  }

  mayRun(path: string, stats: Stats): boolean {
    return this.may(path, stats, X_OK);
  }

  private mayChangeMode({ uid }: Stats, mount: MountFlags): boolean {
    return uid === this.uid && !mount.isReadOnly;
  }

  /** An owner can give itself what the mode withholds. What else refuses it, such as the immutable flag, stands. */
  private ofOwn(path: string, stats: Stats, right: Right): string {
    if (stats.mode & (BITS[right] << 6)) return this.letter(path, stats, right);
    return this.opener ? `${right}?` : right;
  }

  /** The right's letter if the tenant has it, with a `?` after it if Landlock may refuse it and it was not tried. */
  private letter(path: string, stats: Stats, right: Right): string {
    if (!this.may(path, stats, BITS[right])) return "";
    if (!this.opener) return right;
    const answer = this.opener.tryOpen(Buffer.from(path, "latin1").toString(), right === "r" ? "read" : "write");
    if (answer === undefined) return `${right}?`;
    return answer === "yes" ? right : "";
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
