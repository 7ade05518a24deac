import { posix } from "node:path";
import { inflateSync } from "node:zlib";
import { findInReftable } from "../formats/reftable.ts";
import type { Files } from "./files.ts";

// Reads a repository's files directly. Running git would let the repository's configuration run programs.

const PATH_BYTES = 4096;
const REFTABLE_BYTES = 1024 * 1024;
const MAX_TABLES = 32;
const OBJECT_BYTES = 64 * 1024;
const FANOUT_START = 8;
const NAMES_START = FANOUT_START + 256 * 4;
const COMMIT_TYPE = 1;

function inflate(bytes: Buffer | undefined): string | undefined {
  try {
    return bytes && inflateSync(bytes, { maxOutputLength: 1024 * 1024 }).toString();
  } catch {
    return undefined;
  }
}

/** Where a work tree's own files are, and where those that all its work trees share. */
export interface Repository {
  own: string;
  common: string;
}

function pathIn(file: string, relativeTo: string, files: Files): string | undefined {
  const path = files
    .read(file, PATH_BYTES)
    .value?.replace(/^gitdir: /, "")
    .trim();
  return path && posix.resolve(relativeTo, path);
}

/** In a linked work tree or a submodule, `.git` is a file that names the directory. */
export function repositoryOf(workTree: string, files: Files): Repository {
  const git = `${workTree}/.git`;
  const own = (files.stat(git).value?.isFile() && pathIn(git, workTree, files)) || git;
  return { own, common: pathIn(`${own}/commondir`, own, files) || own };
}

function refIn(directory: string, ref: string, files: Files): string | undefined {
  const tables = files.read(`${directory}/reftable/tables.list`).value?.match(/^[\w.-]+$/gm);
  if (!tables) {
    const packed = (): string[] => files.read(`${directory}/packed-refs`).value?.split("\n") ?? [];
    return files.read(`${directory}/${ref}`).value?.trim() ?? packed().find((line) => line.endsWith(` ${ref}`));
  }
  // The newest table that has the ref decides.
  return tables
    .slice(-MAX_TABLES)
    .map((name) => files.readAt(`${directory}/reftable/${name}`, 0, REFTABLE_BYTES).value)
    .map((table) => table && findInReftable(table, ref))
    .findLast((value) => value !== undefined);
}

function headCommit({ own, common }: Repository, files: Files): string | undefined {
  const head = refIn(own, "HEAD", files) ?? "";
  // As in git, a name may not hold `..`, so it cannot lead out of the repository.
  const ref = /^ref: (refs\/(?!.*\.\.)\S{1,300})$/.exec(head)?.[1];
  return /^[0-9a-f]{40,64}/.exec(ref ? (refIn(common, ref, files) ?? "") : head)?.[0];
}

/** Its own objects, and those that it borrows. */
function objectFolders({ common }: Repository, files: Files): string[] {
  const objects = `${common}/objects`;
  const borrowed = files.read(`${objects}/info/alternates`, PATH_BYTES).value?.match(/^[^#\n].*/gm) ?? [];
  return [objects, ...borrowed.map((path) => posix.resolve(objects, path))];
}

/** See gitformat-pack(5). A commit stored as a delta is not followed. */
function packedCommit(index: string, id: Buffer, files: Files): string | undefined {
  const fanout = files.readAt(index, FANOUT_START, 256 * 4).value;
  if (fanout?.length !== 256 * 4) return undefined;
  const upTo = (byte: number): number => (byte < 0 ? 0 : fanout.readUInt32BE(byte * 4));
  const first = upTo(id.readUInt8(0) - 1);
  const length = Math.min(Math.max(0, upTo(id.readUInt8(0)) - first), 100_000) * id.length;
  const at = files.readAt(index, NAMES_START + first * id.length, length).value?.indexOf(id) ?? -1;
  if (at < 0 || at % id.length) return undefined;
  const offsetsStart = NAMES_START + upTo(255) * (id.length + 4);
  const offset = files.readAt(index, offsetsStart + (first + at / id.length) * 4, 4).value;
  if (offset?.length !== 4) return undefined;
  const entry = files.readAt(index.replace(/idx$/, "pack"), offset.readUInt32BE(), OBJECT_BYTES).value;
  if (!entry?.length || ((entry.readUInt8(0) >> 4) & 7) !== COMMIT_TYPE) return undefined;
  return inflate(entry.subarray(entry.findIndex((byte) => byte < 0x80) + 1));
}

function commitIn(objects: string, id: string, files: Files): string | undefined {
  return (
    inflate(files.readAt(`${objects}/${id.slice(0, 2)}/${id.slice(2)}`, 0, OBJECT_BYTES).value) ??
    (files.expand(`${objects}/pack/*.idx`).value ?? [])
      .map((index) => packedCommit(index, Buffer.from(id, "hex"), files))
      .find(Boolean)
  );
}

/** `Name <email>` of the last commit's author. */
export function lastAuthor(repository: Repository, files: Files): string | undefined {
  const id = headCommit(repository, files);
  const commit =
    id &&
    objectFolders(repository, files)
      .map((objects) => commitIn(objects, id, files))
      .find(Boolean);
  return /\nauthor ([^\n>]*>)/.exec(commit?.split("\n\n")[0] ?? "")?.[1];
}

export function firstRemote({ common }: Repository, files: Files): string | undefined {
  let isRemote = false;
  for (const line of (files.read(`${common}/config`).value ?? "").split("\n").map((raw) => raw.trim())) {
    if (line.startsWith("[")) isRemote = line.startsWith("[remote ");
    else if (isRemote && /^url ?=/.test(line)) return line.replace(/^url ?= ?/, "").replaceAll('"', "");
  }
  return undefined;
}
