import fs, { constants, type Stats } from "node:fs";
import { posix } from "node:path";
import { ABSENT, CUT, type Failure, hasStatus, isRefusal, type Outcome } from "../model/outcome.ts";
import type { Status } from "../model/types.ts";
import { errorCode } from "../util/errors.ts";
import { glob, isLiteral } from "../util/glob.ts";
import { isUnder } from "../util/text.ts";
import { describeError } from "./system-errors.ts";

/** A tree that must not be touched, and what to say of whatever lies in it. */
export interface AvoidedTree extends Failure {
  path: string;
}

/** The calls by which a box is read. None of them writes. */
export type FileSystem = Pick<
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
>;

export interface FilesOptions {
  /** Tests put a fake here. */
  fileSystem?: FileSystem;
  /** The tree to read as `/`. Without it, this box. */
  root?: string;
  avoid?: readonly AvoidedTree[];
  /** Whose files `/proc/self` stands for, when a helper reads for its parent. */
  selfPid?: number;
  /** Told before each call that could block. */
  onTouch?: (path: string) => void;
}

/** What has been looked up so far. Many sources ask about the same paths. */
interface Known {
  links: Map<string, string | undefined>;
  stats: Map<string, Outcome<Stats>>;
}

type FileType = "isFile" | "isCharacterDevice";

const WRONG_TYPE: Failure = { status: "masked", note: "it is not the expected kind of file" };
const UNLISTABLE: Failure = { status: "masked", note: "it can be entered, but not listed" };
const READ_ONLY: Failure = { status: "masked", note: "EROFS" };
const KERNEL_PATH = /^\/(?:proc|sys)(?:\/|$)/;
const MAX_LINKS = 40;
const MAX_MATCHES = 1024;
const TABLE_PIECE_BYTES = 8192;
/**
 * The kernel fills a page with whole rows for each read of a table, so a shorter piece is the last. Asking again, to
 * be told of the end, would make it build the table a second time.
 */
const FULL_PIECE_BYTES = 2048;
const DEFAULT_BYTES = 1024 * 1024;
const { O_RDONLY, O_NONBLOCK, O_NOCTTY, O_NOFOLLOW } = constants;
const RIGHTS = { read: constants.R_OK, write: constants.W_OK, enter: constants.X_OK };
const NO_THROW = { throwIfNoEntry: false } as const;
const scratch = Buffer.allocUnsafeSlow(64 * 1024);

class Refusal {
  constructor(readonly failure: Failure) {}
}

function toFailure(error: unknown): Failure {
  if (error instanceof Refusal) return error.failure;
  const code = errorCode(error);
  if (code === "ENOENT" || code === "ENOTDIR" || code === "ESRCH") return ABSENT;
  if (code === "EACCES" || code === "EPERM" || code === "ERR_ACCESS_DENIED") return { status: "denied" };
  if (code === "EROFS") return READ_ONLY;
  return { status: "masked", note: code || describeError(error) };
}

/** All file access to the box. It only reads, never throws, and never leaves its root. */
export class Files {
  constructor(
    private readonly options: FilesOptions = {},
    private readonly onOutcome?: (outcome: Outcome) => void,
    private readonly known: Known = { links: new Map(), stats: new Map() },
  ) {}

  private get fs(): FileSystem {
    return this.options.fileSystem ?? fs;
  }

  /** The same files, with the outcome of every read also passed to `onOutcome`. */
  watchedBy(onOutcome: (outcome: Outcome) => void): Files {
    return this.reportingTo((outcome) => {
      onOutcome(outcome);
      this.onOutcome?.(outcome);
    });
  }

  /**
   * The same files, except that reads which end with this status do not count against the source.
   * `_why` is for whoever reads the code. It must say why such a failure can hide nothing from a gate.
   */
  ignoring(status: Status | "any", _why: string): Files {
    return this.reportingTo((outcome) => hasStatus(outcome, status) || this.onOutcome?.(outcome));
  }

  stat(path: string, follow = true): Outcome<Stats> {
    if (!follow) return this.passOn(path, this.statOf(path, false));
    const found = this.known.stats.get(path) ?? this.statOf(path, true);
    this.known.stats.set(path, found);
    return this.passOn(path, found);
  }

  /** Those of the paths whose mode has one of the bits. There may be thousands, so only their failures are passed on. */
  withModeBits(paths: readonly string[], bits: number): string[] {
    return paths.filter((path) => {
      try {
        return (this.fs.statSync(this.realPath(path, true), NO_THROW)?.mode ?? 0) & bits;
      } catch (error) {
        this.passOn(path, toFailure(error));
        return false;
      }
    });
  }

  /** Undefined if it could not be told, and under `--root`, where our own rights say nothing about the box's tenant. */
  may(path: string, action: keyof typeof RIGHTS): "yes" | "no" | undefined {
    if (this.options.root !== undefined) return undefined;
    const found = this.attempt(path, true, (real) => this.fs.accessSync(real, RIGHTS[action]));
    if (found.status === "ok") return "yes";
    if (found.status === "denied" || found === READ_ONLY) return "no";
    this.passOn(path, found);
    return undefined;
  }

  link(path: string): Outcome<string> {
    return this.passOn(
      path,
      this.attempt(path, false, (real) => this.fs.readlinkSync(real)),
    );
  }

  list(path: string): Outcome<string[]> {
    const listed = this.attempt(path, true, (real) => this.fs.readdirSync(real).sort());
    // What lies in a folder that we may enter is within reach, whether or not we may list it.
    const isWithinReach = listed.status === "denied" && this.may(path, "enter") === "yes";
    return this.passOn(path, isWithinReach ? UNLISTABLE : listed);
  }

  /** The paths that match a pattern. It fails only as the first directory that it must list fails. */
  expand(pattern: string): Outcome<string[]> {
    const segments = pattern.split("/");
    const wild = segments.findIndex((segment) => !isLiteral(segment));
    if (wild < 0) {
      const found = this.stat(pattern);
      return found.value ? { status: "ok", value: [pattern] } : found;
    }
    const directory = segments.slice(0, wild).join("/");
    const listed = this.list(directory || "/");
    if (!listed.value) return listed;
    const names = listed.value.filter((name) => !name.startsWith(".") && glob(segments[wild] ?? "", name));
    const rest = segments.slice(wild + 1).join("/");
    const value = names
      .slice(0, MAX_MATCHES)
      .flatMap((name) => (rest ? (this.expand(`${directory}/${name}/${rest}`).value ?? []) : `${directory}/${name}`));
    if (names.length > MAX_MATCHES) this.onOutcome?.(CUT);
    return { status: names.length > MAX_MATCHES ? "truncated" : "ok", value };
  }

  /** The caller closes the descriptor. Only the expected type is opened: a device can act, and a FIFO can hang. */
  open(path: string, type: FileType = "isFile"): Outcome<number> {
    const found = this.statOf(path, true);
    if (!found.value) return this.passOn(path, found);
    if (!found.value[type]()) return this.passOn(path, WRONG_TYPE);
    const flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | (this.options.root === undefined ? 0 : O_NOFOLLOW);
    return this.passOn(
      path,
      this.attempt(path, true, (real) => this.fs.openSync(real, flags)),
    );
  }

  readInto(
    path: string,
    descriptor: number,
    buffer: Buffer,
    offset = 0,
    position: number | null = null,
  ): Outcome<number> {
    this.options.onTouch?.(path);
    try {
      return { status: "ok", value: this.fs.readSync(descriptor, buffer, offset, buffer.length - offset, position) };
    } catch (error) {
      return this.passOn(path, toFailure(error));
    }
  }

  /** The size that a file states is no guide: under /proc it is zero. */
  read(path: string, limit = DEFAULT_BYTES): Outcome<string> {
    const opened = this.open(path);
    if (opened.value === undefined) return opened;
    try {
      let buffer = scratch;
      let total = 0;
      while (total <= limit) {
        if (total === buffer.length) buffer = Buffer.concat([buffer], total * 2);
        const got = this.readInto(path, opened.value, buffer, total);
        if (got.value === undefined) return got;
        if (got.value === 0) return { status: "ok", value: buffer.toString("utf8", 0, total) };
        total += got.value;
      }
      return this.passOn(path, { status: "truncated", value: buffer.toString("utf8", 0, limit) });
    } finally {
      this.fs.closeSync(opened.value);
    }
  }

  /** The same on another thread, for a table that the kernel is slow to make. The scan goes on meanwhile. */
  async readInBackground(path: string, limit: number): Promise<Outcome<string>> {
    const opened = this.open(path);
    if (opened.value === undefined) return opened;
    const readInto = (buffer: Buffer): Promise<number> =>
      new Promise((resolve, reject) =>
        this.fs.read(opened.value, buffer, 0, buffer.length, null, (error, got) =>
          error ? reject(error) : resolve(got),
        ),
      );
    try {
      const pieces: Buffer[] = [];
      for (let total = 0; total <= limit; ) {
        const piece = Buffer.allocUnsafe(TABLE_PIECE_BYTES);
        const got = await readInto(piece);
        pieces.push(piece.subarray(0, got));
        if (got < FULL_PIECE_BYTES) return { status: "ok", value: Buffer.concat(pieces).toString() };
        total += got;
      }
      return this.passOn(path, { status: "truncated", value: Buffer.concat(pieces, limit).toString() });
    } catch (error) {
      return this.passOn(path, toFailure(error));
    } finally {
      this.fs.closeSync(opened.value);
    }
  }

  /** A whole file through one buffer. Each piece begins with the last `overlap` bytes of the one before. A failure ends it. */
  *chunks(path: string, buffer: Buffer, overlap = 0): Generator<Outcome<{ data: Buffer; start: number }>> {
    const opened = this.open(path);
    if (opened.value === undefined) return yield opened;
    try {
      for (let [carried, total] = [0, 0]; ; ) {
        const got = this.readInto(path, opened.value, buffer, carried);
        if (got.value === undefined) return yield got;
        if (!got.value) return;
        const data = buffer.subarray(0, carried + got.value);
        yield { status: "ok", value: { data, start: total - carried } };
        total += got.value;
        carried = data.copy(buffer, 0, Math.max(0, data.length - overlap));
      }
    } finally {
      this.fs.closeSync(opened.value);
    }
  }

  /** Where a path leads once its links are followed. */
  followed(path: string): string | undefined {
    try {
      return this.resolve(path, true);
    } catch (error) {
      const failure = toFailure(error);
      if (isRefusal(failure)) this.passOn(path, failure);
      return undefined;
    }
  }

  readAt(path: string, position: number, length: number): Outcome<Buffer> {
    return this.withOpenFile(path, (readAt) => readAt(position, length));
  }

  /** Opens a file once, for several reads at given positions. */
  withOpenFile<T>(path: string, use: (readAt: (position: number, length: number) => Outcome<Buffer>) => T): T {
    const opened = this.open(path);
    if (opened.value === undefined) return use(() => opened);
    try {
      return use((position, length) => {
        const buffer = Buffer.allocUnsafe(length);
        const got = this.readInto(path, opened.value, buffer, 0, position);
        return got.value === undefined ? got : { status: "ok", value: buffer.subarray(0, got.value) };
      });
    } finally {
      this.fs.closeSync(opened.value);
    }
  }

  private reportingTo(onOutcome: (outcome: Outcome) => void): Files {
    return new Files(this.options, onOutcome, this.known);
  }

  private statOf(path: string, follow: boolean): Outcome<Stats> {
    const found = this.attempt(path, follow, (real) => (follow ? this.fs.statSync : this.fs.lstatSync)(real, NO_THROW));
    return found.status === "ok" && !found.value ? ABSENT : (found as Outcome<Stats>);
  }

  private passOn<Given extends Outcome>(path: string, outcome: Given): Given {
    if (!isRefusal(outcome)) this.onOutcome?.(outcome);
    else this.onOutcome?.({ path: outcome.status === "denied" ? this.closedPart(path) : path, ...outcome });
    return outcome;
  }

  /** The path itself, or the folder above it that we may not enter. */
  private closedPart(path: string): string {
    return path === "/" || this.statOf(path, false).value ? path : this.closedPart(posix.dirname(path));
  }

  private attempt<T>(path: string, follow: boolean, operation: (real: string) => T): Outcome<T> {
    try {
      return { status: "ok", value: operation(this.realPath(path, follow)) };
    } catch (error) {
      return toFailure(error);
    }
  }

  private realPath(path: string, follow: boolean): string {
    const { root, avoid, onTouch, selfPid } = this.options;
    if (root === undefined && !avoid?.length && !onTouch) return path;
    // The kernel's own links, such as /proc/1/exe, cannot be followed by their text.
    const resolved = root === undefined && KERNEL_PATH.test(path) ? path : this.resolve(path, follow);
    this.touch(resolved);
    return (root ?? "") + (selfPid ? resolved.replace(/^\/proc\/self\//, `/proc/${selfPid}/`) : resolved);
  }

  private touch(path: string): void {
    const avoided = this.options.avoid?.find((tree) => isUnder(path, tree.path));
    if (avoided) throw new Refusal(avoided);
    this.options.onTouch?.(path);
  }

  /** Follows links one step at a time, as under chroot, so that none leads out of the root or into an avoided tree. */
  private resolve(path: string, followLast: boolean): string {
    const pending = path.split("/").reverse();
    let resolved = "";
    let followed = 0;
    for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
      if (name === "..") resolved = resolved.slice(0, Math.max(0, resolved.lastIndexOf("/")));
      if (name === "" || name === "." || name === "..") continue;
      const target = pending.length || followLast ? this.linkTarget(`${resolved}/${name}`) : undefined;
      if (target === undefined) {
        resolved += `/${name}`;
        continue;
      }
      if (++followed > MAX_LINKS) throw new Refusal({ status: "masked", note: "a loop of symbolic links" });
      if (target.startsWith("/")) resolved = "";
      pending.push(...target.split("/").reverse());
    }
    return resolved || "/";
  }

  private linkTarget(path: string): string | undefined {
    if (!this.known.links.has(path)) {
      this.touch(path);
      const real = (this.options.root ?? "") + path;
      const stats = this.fs.lstatSync(real, NO_THROW);
      if (!stats) throw new Refusal(ABSENT);
      this.known.links.set(path, stats.isSymbolicLink() ? this.fs.readlinkSync(real) : undefined);
    }
    return this.known.links.get(path);
  }
}
