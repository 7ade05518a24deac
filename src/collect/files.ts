import fs, { constants, type Stats } from "node:fs";
import { posix } from "node:path";
import type { Status } from "../model/capture.ts";
import { ABSENT, type Failure, hasStatus, isRefusal, type Outcome, TRUNCATED } from "../model/outcome.ts";
import type { LandlockSign } from "../sources/landlock.ts";
import { errorCode } from "../util/errors.ts";
import { glob, isLiteral } from "../util/glob.ts";
import { isUnder } from "../util/text.ts";
import { findLandlockSigns } from "./landlock.ts";
import { flagsToTry, isInert, isLocal, isNullDevice } from "./real-open.ts";
import { describeError } from "./system-errors.ts";

/** A directory tree that must not be accessed, with the failure to report for any path in it. */
export interface AvoidedTree extends Failure {
  path: string;
}

/** The part of node:fs that a scan uses. None of these calls writes, though `tryWrites` opens for writing. */
type FileSystem = Pick<
  typeof fs,
  | "accessSync"
  | "closeSync"
  | "lstatSync"
  | "openSync"
  | "readdirSync"
  | "readlinkSync"
  | "read"
  | "readSync"
  | "statSync"
  | "statfsSync"
>;

export interface FilesOptions {
  /** Tests put a fake here. */
  fileSystem?: FileSystem;
  /** The directory to treat as `/`, from `--root`. Without it, the running system is read. */
  root?: string;
  avoid?: readonly AvoidedTree[];
  /** The PID that `/proc/self` stands for, when a helper process reads on behalf of its parent. */
  selfPid?: number;
  /** From `--try-writes`: `may` settles a write by opening the path for writing. */
  tryWrites?: boolean;
  /** Our home folder, where Landlock's refusals are likeliest to show. */
  home?: string;
  /** Called with the path before each system call that could block. */
  onTouch?: (path: string) => void;
}

/** Lasts for a whole scan, since many sources look up the same paths. */
interface Cache {
  links: Map<string, string | undefined>;
  stats: Map<string, Outcome<Stats>>;
  landlockSigns?: LandlockSign[];
}

type FileType = "isFile" | "isCharacterDevice";
type ReadAt = (position: number, length: number) => Outcome<Buffer>;

const WRONG_TYPE: Failure = { status: "masked", note: "it is not the expected kind of file" };
const UNLISTABLE: Failure = { status: "masked", note: "it can be entered, but not listed" };
const READ_ONLY: Failure = { status: "masked", note: "EROFS" };
const LINK_LOOP: Failure = { status: "masked", note: "a loop of symbolic links" };
const DOT_SEGMENTS = ["", ".", ".."];
const KERNEL_PATH = /^\/(?:proc|sys)(?:\/|$)/;
const MAX_LINKS = 40;
const MAX_GLOB_MATCHES = 1024;
const TABLE_READ_BYTES = 8192;
/**
 * The kernel fills a page with whole rows for each read of a table, so a read shorter than this is the last. One more
 * read, just to get end-of-file, would make the kernel build the table a second time.
 */
const MIN_FULL_READ_BYTES = 2048;
const DEFAULT_LIMIT_BYTES = 1024 * 1024;
const { O_RDONLY, O_NONBLOCK, O_NOCTTY, O_NOFOLLOW } = constants;
const ACCESS_MODES = { read: constants.R_OK, write: constants.W_OK, enter: constants.X_OK };
const NO_THROW = { throwIfNoEntry: false } as const;
const sharedBuffer = Buffer.allocUnsafeSlow(64 * 1024);

/** Thrown while a path is resolved, and turned back into its failure by `toFailure`. */
class FailureError {
  constructor(readonly failure: Failure) {}
}

function toFailure(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure;
  const code = errorCode(error);
  if (code === "ENOENT" || code === "ENOTDIR" || code === "ESRCH") return ABSENT;
  if (code === "EACCES" || code === "EPERM" || code === "ERR_ACCESS_DENIED") return { status: "denied" };
  if (code === "EROFS") return READ_ONLY;
  return { status: "masked", note: code || describeError(error) };
}

/**
 * All file access to the box. It changes nothing, never throws, and never leaves its root.
 * Each call reports its outcome to `onOutcome`, which is how a failed read reaches the status of a source.
 */
export class Files {
  constructor(
    private readonly options: FilesOptions = {},
    private readonly onOutcome?: (outcome: Outcome) => void,
    private readonly cache: Cache = { links: new Map(), stats: new Map() },
  ) {}

  private get fs(): FileSystem {
    return this.options.fileSystem ?? fs;
  }

  /** The same files, with the outcome of every read also passed to `onOutcome`. */
  watchedBy(onOutcome: (outcome: Outcome) => void): Files {
    const tellBoth = (outcome: Outcome): void => {
      onOutcome(outcome);
      this.onOutcome?.(outcome);
    };
    return new Files(this.options, tellBoth, this.cache);
  }

  /**
   * The same files, except that reads which end with this status do not count against the source.
   * `_why` is only documentation. It must say why ignoring such a failure cannot make `check` pass wrongly.
   */
  ignoring(status: Status | "any", _why: string): Files {
    return new Files(this.options, (outcome) => hasStatus(outcome, status) || this.onOutcome?.(outcome), this.cache);
  }

  stat(path: string, follow = true): Outcome<Stats> {
    if (!follow) return this.report(path, this.statOf(path, false));
    const found = this.cache.stats.get(path) ?? this.statOf(path, true);
    this.cache.stats.set(path, found);
    return this.report(path, found);
  }

  /** The paths whose mode has any of `bits` set. There may be thousands, so only failures are reported. */
  withModeBits(paths: readonly string[], bits: number): string[] {
    return paths.filter((path) => {
      try {
        return (this.fs.statSync(this.hostPath(path, true), NO_THROW)?.mode ?? 0) & bits;
      } catch (error) {
        this.report(path, toFailure(error));
        return false;
      }
    });
  }

  /**
   * Whether the tenant can do this to the path. access(2) answers as long as `trustsAccess` holds. Otherwise only a real
   * open gives a yes, so the answer is undefined for a write without `tryWrites`, and for a device, FIFO or socket.
   * It is also undefined after an unexpected failure, and under `--root`, where our permissions are not the tenant's.
   */
  may(path: string, action: keyof typeof ACCESS_MODES): "yes" | "no" | undefined {
    if (this.options.root !== undefined) return undefined;
    const found = this.access(path, ACCESS_MODES[action]);
    if (found.status === "denied" || found === READ_ONLY) return "no";
    if (found.status !== "ok") return void this.report(path, found);

    const stats = this.quiet().stat(path).value;
    // Its mode lets anyone in, but nothing of the file that it masks can be read or written.
    if (isNullDevice(stats) && path !== "/dev/null") return "no";
    const unopened = this.trustsAccess() ? "yes" : undefined;
    // Landlock governs running a file, but not passing through a folder.
    if (action === "enter") return stats?.isDirectory() ? "yes" : unopened;
    return action === "read" && unopened ? unopened : (this.tryOpen(path, action) ?? unopened);
  }

  /**
   * Whether a yes from access(2) can be believed. One answer serves reads and writes, since no sign of Landlock shows
   * which rights its rules leave alone. A no can always be believed.
   */
  trustsAccess(): boolean {
    return this.options.root === undefined && !this.landlockSigns().length;
  }

  /** They are looked for once in a scan. */
  landlockSigns(): LandlockSign[] {
    if (this.options.root !== undefined) return [];
    if (!this.cache.landlockSigns) {
      // The search reads through this class too, and must not start again.
      this.cache.landlockSigns = [];
      this.cache.landlockSigns = findLandlockSigns(this.quiet(), this.options.home, this.options.tryWrites ?? false);
    }
    return this.cache.landlockSigns;
  }

  /** Whether access(2) allows what a real open refuses, on a file system that has no server to disagree with it. */
  isRefusedOnOpen(path: string, action: "read" | "write"): boolean {
    // A file can be made in a folder only if that can be entered too.
    const mode = ACCESS_MODES[action] | (action === "write" ? ACCESS_MODES.enter : 0);
    return (
      this.access(path, mode).status === "ok" && this.tryOpen(path, action) === "no" && isLocal(this.fileSystemOf(path))
    );
  }

  /** The size of the file system that holds a path, and how much of it an ordinary user can still fill. */
  space(path: string): Outcome<{ bytes: number; freeBytes: number }> {
    const found = this.attempt(path, true, (real) => {
      const { blocks, bavail, bsize } = this.fs.statfsSync(real);
      return { bytes: blocks * bsize, freeBytes: bavail * bsize };
    });
    return this.report(path, found);
  }

  /** The target of a symbolic link. */
  link(path: string): Outcome<string> {
    const target = this.attempt(path, false, (real) => this.fs.readlinkSync(real));
    return this.report(path, target);
  }

  /** The path with every symbolic link resolved. */
  realPath(path: string): string | undefined {
    try {
      return this.resolve(path, true);
    } catch (error) {
      const failure = toFailure(error);
      if (isRefusal(failure)) this.report(path, failure);
      return undefined;
    }
  }

  list(path: string): Outcome<string[]> {
    const listed = this.attempt(path, true, (real) => this.fs.readdirSync(real).sort());
    // The tenant can still open files in such a folder, so a reader that ignores `denied` must not ignore this.
    const mayEnter = listed.status === "denied" && this.may(path, "enter") === "yes";
    return this.report(path, mayEnter ? UNLISTABLE : listed);
  }

  /** The paths that match a glob. It returns a failure only for the first directory listed, but reports all of them. */
  expand(pattern: string): Outcome<string[]> {
    const segments = pattern.split("/");
    const firstGlob = segments.findIndex((segment) => !isLiteral(segment));
    if (firstGlob < 0) {
      const found = this.stat(pattern);
      return found.value ? { status: "ok", value: [pattern] } : found;
    }
    const directory = segments.slice(0, firstGlob).join("/");
    const listed = this.list(directory || "/");
    if (!listed.value) return listed;
    const names = listed.value.filter((name) => !name.startsWith(".") && glob(segments[firstGlob] ?? "", name));
    const rest = segments.slice(firstGlob + 1).join("/");
    const value = names
      .slice(0, MAX_GLOB_MATCHES)
      .flatMap((name) => (rest ? (this.expand(`${directory}/${name}/${rest}`).value ?? []) : `${directory}/${name}`));
    if (names.length <= MAX_GLOB_MATCHES) return { status: "ok", value };
    this.onOutcome?.(TRUNCATED);
    return { status: "truncated", value };
  }

  /** The caller closes the descriptor. The type is checked, since opening a device or a FIFO has side effects. */
  open(path: string, type: FileType = "isFile"): Outcome<number> {
    const found = this.statOf(path, true);
    if (!found.value) return this.report(path, found);
    if (!found.value[type]()) return this.report(path, WRONG_TYPE);
    const flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | (this.options.root === undefined ? 0 : O_NOFOLLOW);
    const opened = this.attempt(path, true, (real) => this.fs.openSync(real, flags));
    return this.report(path, opened);
  }

  /** Reads text until end-of-file or `limit` bytes. The size from stat is not used, since under /proc it is zero. */
  read(path: string, limit = DEFAULT_LIMIT_BYTES): Outcome<string> {
    const opened = this.open(path);
    if (opened.value === undefined) return opened;
    try {
      let buffer = sharedBuffer;
      let total = 0;
      while (total <= limit) {
        if (total === buffer.length) buffer = Buffer.concat([buffer], total * 2);
        const bytesRead = this.readInto(path, opened.value, buffer, total);
        if (bytesRead.value === undefined) return bytesRead;
        if (bytesRead.value === 0) return { status: "ok", value: buffer.toString("utf8", 0, total) };
        total += bytesRead.value;
      }
      return this.report(path, { status: "truncated", value: buffer.toString("utf8", 0, limit) });
    } finally {
      this.fs.closeSync(opened.value);
    }
  }

  /** Like `read`, but on Node's thread pool, for tables that the kernel is slow to build, such as /proc/net/tcp. */
  async readInBackground(path: string, limit: number): Promise<Outcome<string>> {
    const opened = this.open(path);
    if (opened.value === undefined) return opened;
    const readInto = (buffer: Buffer): Promise<number> =>
      new Promise((resolve, reject) =>
        this.fs.read(opened.value, buffer, 0, buffer.length, null, (error, length) =>
          error ? reject(error) : resolve(length),
        ),
      );
    try {
      const pieces: Buffer[] = [];
      for (let total = 0; total <= limit; ) {
        const piece = Buffer.allocUnsafe(TABLE_READ_BYTES);
        const length = await readInto(piece);
        pieces.push(piece.subarray(0, length));
        if (length < MIN_FULL_READ_BYTES) return { status: "ok", value: Buffer.concat(pieces).toString() };
        total += length;
      }
      return this.report(path, { status: "truncated", value: Buffer.concat(pieces, limit).toString() });
    } catch (error) {
      return this.report(path, toFailure(error));
    } finally {
      this.fs.closeSync(opened.value);
    }
  }

  /** Streams a file through `buffer`. Each chunk repeats the last `overlap` bytes of the one before. */
  *chunks(path: string, buffer: Buffer, overlap = 0): Generator<Outcome<{ data: Buffer; start: number }>> {
    const opened = this.open(path);
    if (opened.value === undefined) return yield opened;
    try {
      let carried = 0;
      for (let total = 0; ; ) {
        const bytesRead = this.readInto(path, opened.value, buffer, carried);
        if (bytesRead.value === undefined) return yield bytesRead;
        if (bytesRead.value === 0) return;
        const data = buffer.subarray(0, carried + bytesRead.value);
        yield { status: "ok", value: { data, start: total - carried } };
        total += bytesRead.value;
        carried = data.copy(buffer, 0, Math.max(0, data.length - overlap));
      }
    } finally {
      this.fs.closeSync(opened.value);
    }
  }

  readAt(path: string, position: number, length: number): Outcome<Buffer> {
    return this.withOpenFile(path, (readAt) => readAt(position, length));
  }

  /** Opens a file once, for several reads at given positions. */
  withOpenFile<T>(path: string, use: (readAt: ReadAt) => T): T {
    const opened = this.open(path);
    if (opened.value === undefined) return use(() => opened);
    try {
      return use((position, length) => {
        const buffer = Buffer.allocUnsafe(length);
        const bytesRead = this.readInto(path, opened.value, buffer, 0, position);
        return bytesRead.value === undefined ? bytesRead : { status: "ok", value: buffer.subarray(0, bytesRead.value) };
      });
    } finally {
      this.fs.closeSync(opened.value);
    }
  }

  /** The same files, with no outcome reported. */
  private quiet(): Files {
    return new Files(this.options, undefined, this.cache);
  }

  private access(path: string, mode: number): Outcome<void> {
    return this.attempt(path, true, (real) => this.fs.accessSync(real, mode));
  }

  private fileSystemOf(path: string): number | undefined {
    return this.attempt(path, true, (real) => this.fs.statfsSync(real).type).value;
  }

  /** Opens the path and closes it at once. Undefined if that is not allowed or not harmless, or fails for another reason. */
  tryOpen(path: string, action: "read" | "write"): "yes" | "no" | undefined {
    if (action === "write" && !this.options.tryWrites) return undefined;
    const stats = this.statOf(path, true).value;
    const flags = stats && flagsToTry(stats, action);
    if (flags === undefined || (action === "write" && !isInert(this.fileSystemOf(path)))) return undefined;
    const opened = this.attempt(path, true, (real) => this.fs.closeSync(this.fs.openSync(real, flags, 0o600)));
    if (opened.status === "ok") return "yes";
    return opened.status === "denied" || opened === READ_ONLY ? "no" : undefined;
  }

  private readInto(path: string, descriptor: number, buffer: Buffer, offset: number, at?: number): Outcome<number> {
    this.options.onTouch?.(path);
    try {
      return { status: "ok", value: this.fs.readSync(descriptor, buffer, offset, buffer.length - offset, at ?? null) };
    } catch (error) {
      return this.report(path, toFailure(error));
    }
  }

  private statOf(path: string, follow: boolean): Outcome<Stats> {
    const found = this.attempt(path, follow, (real) => (follow ? this.fs.statSync : this.fs.lstatSync)(real, NO_THROW));
    return found.status === "ok" && !found.value ? ABSENT : (found as Outcome<Stats>);
  }

  /** Passes an outcome to `onOutcome` and returns it. A refusal is reported with the path that caused it. */
  private report<Given extends Outcome>(path: string, outcome: Given): Given {
    if (!isRefusal(outcome)) this.onOutcome?.(outcome);
    else this.onOutcome?.({ path: outcome.status === "denied" ? this.deniedPath(path) : path, ...outcome });
    return outcome;
  }

  /** The path itself, or the folder above it that we may not enter. */
  private deniedPath(path: string): string {
    return path === "/" || this.statOf(path, false).value ? path : this.deniedPath(posix.dirname(path));
  }

  private attempt<T>(path: string, follow: boolean, operation: (real: string) => T): Outcome<T> {
    try {
      return { status: "ok", value: operation(this.hostPath(path, follow)) };
    } catch (error) {
      return toFailure(error);
    }
  }

  /** The path to give to node:fs. It throws if the path leads into an avoided tree. */
  private hostPath(path: string, follow: boolean): string {
    const { root, avoid, onTouch, selfPid } = this.options;
    if (root === undefined && !avoid?.length && !onTouch) return path;
    // Magic links such as /proc/1/exe do not always hold a usable path, so the kernel must follow them itself.
    const resolved = root === undefined && KERNEL_PATH.test(path) ? path : this.resolve(path, follow);
    this.touch(resolved);
    return (root ?? "") + (selfPid ? resolved.replace(/^\/proc\/self\//, `/proc/${selfPid}/`) : resolved);
  }

  private touch(path: string): void {
    const avoided = this.options.avoid?.find((tree) => isUnder(path, tree.path));
    if (avoided) throw new FailureError(avoided);
    this.options.onTouch?.(path);
  }

  /** Follows links one step at a time, as under chroot, so that none leads out of the root or into an avoided tree. */
  private resolve(path: string, followLast: boolean): string {
    const pending = path.split("/").reverse();
    let resolved = "";
    let linkCount = 0;
    while (pending.length) {
      const name = pending.pop() as string;
      if (name === "..") resolved = resolved.slice(0, Math.max(0, resolved.lastIndexOf("/")));
      if (DOT_SEGMENTS.includes(name)) continue;
      const next = `${resolved}/${name}`;
      const target = pending.length || followLast ? this.linkTarget(next) : undefined;
      if (target === undefined) {
        resolved = next;
        continue;
      }
      if (++linkCount > MAX_LINKS) throw new FailureError(LINK_LOOP);
      if (target.startsWith("/")) resolved = "";
      pending.push(...target.split("/").reverse());
    }
    return resolved || "/";
  }

  /** Undefined if the path is not a link. It throws if the path does not exist. */
  private linkTarget(path: string): string | undefined {
    if (!this.cache.links.has(path)) {
      this.touch(path);
      const real = (this.options.root ?? "") + path;
      const stats = this.fs.lstatSync(real, NO_THROW);
      if (!stats) throw new FailureError(ABSENT);
      this.cache.links.set(path, stats.isSymbolicLink() ? this.fs.readlinkSync(real) : undefined);
    }
    return this.cache.links.get(path);
  }
}
