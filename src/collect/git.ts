import { posix } from "node:path";
import { inflateSync } from "node:zlib";
import { findInReftable } from "../formats/reftable.ts";
import { unlessItThrows } from "../util/errors.ts";
import type { Files } from "./files.ts";

// Reads a repository's files directly. Running git would let the repository's configuration run programs.

const PATH_BYTES = 4096;
const REFTABLE_BYTES = 1024 * 1024;
const MAX_REFTABLES = 32;
const OBJECT_BYTES = 64 * 1024;
const FANOUT_START = 8;
const FANOUT_BYTES = 256 * 4;
const NAMES_START = FANOUT_START + FANOUT_BYTES;
const COMMIT_TYPE = 1;

function inflate(bytes: Buffer | undefined): string | undefined {
  return bytes && unlessItThrows(() => inflateSync(bytes, { maxOutputLength: 1024 * 1024 }).toString());
}

/** Reads a file that holds one path, such as `gitdir: ../.git/worktrees/main` or `../..`. */
function readPathFile(file: string, relativeTo: string, files: Files): string | undefined {
  const text = files.read(file, PATH_BYTES).value;
  const path = text?.replace(/^gitdir: /, "").trim();
  return path && posix.resolve(relativeTo, path);
}

function readRef(directory: string, ref: string, files: Files): string | undefined {
  const tables = files.read(`${directory}/reftable/tables.list`).value?.match(/^[\w.-]+$/gm);
  if (!tables) {
    // 3f786850e387550fdab836ed7e6dc881de23001b refs/heads/main
    const packed = (): string[] => files.read(`${directory}/packed-refs`).value?.split("\n") ?? [];
    return files.read(`${directory}/${ref}`).value?.trim() ?? packed().find((line) => line.endsWith(` ${ref}`));
  }
  // The newest table that has the ref decides.
  return tables
    .slice(-MAX_REFTABLES)
    .map((name) => files.readAt(`${directory}/reftable/${name}`, 0, REFTABLE_BYTES).value)
    .map((table) => table && findInReftable(table, ref))
    .findLast((value) => value !== undefined);
}

function headCommit(gitDir: string, commonDir: string, files: Files): string | undefined {
  const head = readRef(gitDir, "HEAD", files) ?? "";
  // HEAD is a commit id or `ref: refs/heads/main`. As in git, `..` is refused, so a ref cannot leave the repository.
  const ref = /^ref: (refs\/(?!.*\.\.)\S{1,300})$/.exec(head)?.[1];
  return /^[0-9a-f]{40,64}/.exec(ref ? (readRef(commonDir, ref, files) ?? "") : head)?.[0];
}

/** The repository's object folder, and its alternates. */
function objectFolders(commonDir: string, files: Files): string[] {
  const objects = `${commonDir}/objects`;
  const alternates = files.read(`${objects}/info/alternates`, PATH_BYTES).value?.match(/^[^#\n].*/gm) ?? [];
  return [objects, ...alternates.map((path) => posix.resolve(objects, path))];
}

/** See gitformat-pack(5). A commit stored as a delta is not followed. */
function packedCommit(index: string, id: Buffer, files: Files): string | undefined {
  const fanout = files.readAt(index, FANOUT_START, FANOUT_BYTES).value;
  if (fanout?.length !== FANOUT_BYTES) return undefined;
  // The fanout table counts the objects whose ids start with each byte or a lower one.
  const countUpTo = (byte: number): number => (byte < 0 ? 0 : fanout.readUInt32BE(byte * 4));
  const first = countUpTo(id.readUInt8(0) - 1);
  const length = Math.min(Math.max(0, countUpTo(id.readUInt8(0)) - first), 100_000) * id.length;
  const at = files.readAt(index, NAMES_START + first * id.length, length).value?.indexOf(id) ?? -1;
  if (at < 0 || at % id.length) return undefined;
  // The offsets come after every object's id and 4-byte checksum.
  const offsetsStart = NAMES_START + countUpTo(255) * (id.length + 4);
  const offset = files.readAt(index, offsetsStart + (first + at / id.length) * 4, 4).value;
  if (offset?.length !== 4) return undefined;
  const entry = files.readAt(index.replace(/idx$/, "pack"), offset.readUInt32BE(), OBJECT_BYTES).value;
  if (!entry?.length || ((entry.readUInt8(0) >> 4) & 7) !== COMMIT_TYPE) return undefined;
  const headerBytes = entry.findIndex((byte) => byte < 0x80) + 1;
  return inflate(entry.subarray(headerBytes));
}

function readCommit(objects: string, id: string, files: Files): string | undefined {
  const loose = inflate(files.readAt(`${objects}/${id.slice(0, 2)}/${id.slice(2)}`, 0, OBJECT_BYTES).value);
  if (loose !== undefined) return loose;
  const indexes = files.expand(`${objects}/pack/*.idx`).value ?? [];
  return indexes.map((index) => packedCommit(index, Buffer.from(id, "hex"), files)).find(Boolean);
}

/** `Name <email>` of the last commit's author. */
function lastAuthor(gitDir: string, commonDir: string, files: Files): string | undefined {
  const id = headCommit(gitDir, commonDir, files);
  if (!id) return undefined;
  const commits = objectFolders(commonDir, files).map((objects) => readCommit(objects, id, files));
  const header = commits.find(Boolean)?.split("\n\n")[0] ?? "";
  // author Ada <ada@example.com> 1700000000 +0000
  return /\nauthor ([^\n>]*>)/.exec(header)?.[1];
}

/** The first `url = https://example.com/notes.git` in a section such as `[remote "origin"]`. */
function firstRemote(commonDir: string, files: Files): string | undefined {
  let isRemote = false;
  for (const line of (files.read(`${commonDir}/config`).value ?? "").split("\n").map((raw) => raw.trim())) {
    if (line.startsWith("[")) isRemote = line.startsWith("[remote ");
    else if (isRemote && /^url ?=/.test(line)) return line.replace(/^url ?= ?/, "").replaceAll('"', "");
  }
  return undefined;
}

export function readRepository(workTree: string, files: Files): { author?: string; remote?: string } {
  const dotGit = `${workTree}/.git`;
  // In a linked work tree or a submodule, `.git` is a file that names the directory.
  const linked = files.stat(dotGit).value?.isFile() ? readPathFile(dotGit, workTree, files) : undefined;
  const gitDir = linked || dotGit;
  // The directory that all work trees of the repository share.
  const commonDir = readPathFile(`${gitDir}/commondir`, gitDir, files) || gitDir;
  return { author: lastAuthor(gitDir, commonDir, files), remote: firstRemote(commonDir, files) };
}
