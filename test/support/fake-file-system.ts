import { constants } from "node:fs";
import { posix } from "node:path";

const { S_IFDIR, S_IFLNK, S_IFREG, S_IFSOCK, S_IFBLK, S_IFMT, R_OK, X_OK } = constants;
const TYPES = { socket: S_IFSOCK, disk: S_IFBLK };
const failure = (code) => Object.assign(new Error(code), { code });

function toNode(path, entry, ino) {
  const { text = "", link, type, uid = 0, mode } = typeof entry === "string" ? { text: entry } : entry;
  if (link) return { link, uid, ino, mode: S_IFLNK | 0o777 };
  if (path.endsWith("/")) return { uid, ino, mode: S_IFDIR | (mode ?? 0o755) };
  return { bytes: Buffer.from(text), uid, ino, mode: (TYPES[type] ?? S_IFREG) | (mode ?? 0o644) };
}

function toStats({ mode, uid, ino, bytes }) {
  const is = (type) => () => (mode & S_IFMT) === type;
  const kinds = { isFile: is(S_IFREG), isDirectory: is(S_IFDIR), isSymbolicLink: is(S_IFLNK) };
  return {
    mode,
    uid,
    gid: uid,
    dev: 1,
    ino,
    size: bytes?.length ?? 0,
    mtimeMs: 1.7e12,
    ...kinds,
    isCharacterDevice: is(0),
    isSocket: is(S_IFSOCK),
  };
}

/**
 * A file system in memory, as the user `uid` meets it. An entry is a file's text, or `{ text, link, type, uid, mode }`,
 * and a path that ends in / is a folder. `fails(call, path)` may give the error code with which a call is to fail.
 */
export function fakeFileSystem(entries, { uid, fails = () => undefined }) {
  const nodes = new Map();
  const add = (path, entry) => nodes.set(posix.resolve(path), toNode(path, entry, nodes.size + 1));
  for (const [path, entry] of Object.entries(entries)) {
    for (let folder = posix.dirname(path); !nodes.has(folder); folder = posix.dirname(folder)) add(`${folder}/`, {});
    add(path, entry);
  }

  function permit(node, right) {
    const rights = node.uid === uid ? node.mode >> 6 : node.mode;
    if (uid !== 0 && !(rights & right)) throw failure("EACCES");
  }

  function lookUp(path, follows) {
    if (path === "/") return { real: "/", node: nodes.get("/") };
    const folder = lookUp(posix.dirname(path), true);
    permit(folder.node, X_OK);
    const real = posix.join(folder.real, posix.basename(path));
    const node = nodes.get(real);
    if (!node) throw failure("ENOENT");
    return node.link && follows ? lookUp(posix.resolve(folder.real, node.link), true) : { real, node };
  }

  function reach(call, path, follows, right) {
    const found = lookUp(posix.resolve(path), follows);
    const code = fails(call, found.real);
    if (code) throw failure(code);
    if (right) permit(found.node, right);
    return found;
  }

  const opened = [];
  return {
    statSync: (path) => toStats(reach("stat", path, true).node),
    lstatSync: (path) => toStats(reach("stat", path, false).node),
    statfsSync: (path) => reach("stat", path, true) && { blocks: 1000, bavail: 250, bsize: 4096 },
    accessSync: (path, right) => void reach("access", path, true, right),
    readlinkSync(path) {
      const { link } = reach("read", path, false).node;
      if (!link) throw failure("EINVAL");
      return link;
    },
    readdirSync(path) {
      const { real } = reach("read", path, true, R_OK);
      return [...nodes.keys()]
        .filter((each) => each !== "/" && posix.dirname(each) === real)
        .map((each) => posix.basename(each));
    },
    openSync: (path) => opened.push({ bytes: reach("read", path, true, R_OK).node.bytes, position: 0 }) - 1,
    readSync(descriptor, buffer, offset, length, position) {
      const file = opened[descriptor];
      const start = Math.min(position ?? file.position, file.bytes.length);
      const copied = file.bytes.copy(buffer, offset, start, Math.min(start + length, file.bytes.length));
      file.position = start + copied;
      return copied;
    },
    read(...given) {
      given.at(-1)(null, this.readSync(...given));
    },
    closeSync() {},
  };
}
