import { constants, type Stats } from "node:fs";

// What may really be opened to settle an access, and with which flags. Nothing is then read or written.

const { O_RDONLY, O_WRONLY, O_APPEND, O_EXCL, O_DIRECTORY, O_NONBLOCK, O_NOCTTY } = constants;
/** Node has no name for it. With O_EXCL the file can never get a name, and it is gone once it is closed. */
const O_TMPFILE = 0o20000000 | O_DIRECTORY;

/**
 * The file systems on which an open for writing changes nothing, by their numbers in statfs(2). An overlay would copy
 * the file up, a server may store it again, and the kernel's own files may act on it.
 */
const INERT_FILE_SYSTEMS = {
  ext4: 0xef53,
  xfs: 0x58465342,
  btrfs: 0x9123683e,
  f2fs: 0xf2f52010,
  zfs: 0x2fc12fc1,
  bcachefs: 0xca451a4e,
  tmpfs: 0x01021994,
  ramfs: 0x858458f6,
};
const OTHER_LOCAL_FILE_SYSTEMS = { overlay: 0x794c7630, proc: 0x9fa0, squashfs: 0x73717368, erofs: 0xe0f5e1e2 };

export function isInert(fileSystem: number | undefined): boolean {
  return Object.values(INERT_FILE_SYSTEMS).some((each) => each === fileSystem);
}

/** Whether the kernel alone decides an open there. A server may refuse what access(2) allowed, for its own reasons. */
export function isLocal(fileSystem: number | undefined): boolean {
  return isInert(fileSystem) || Object.values(OTHER_LOCAL_FILE_SYSTEMS).some((each) => each === fileSystem);
}

/** Undefined for a device, a FIFO or a socket, since opening one has effects. */
export function flagsToTry(stats: Stats, action: "read" | "write"): number | undefined {
  if (stats.isDirectory()) return action === "read" ? O_RDONLY | O_DIRECTORY : O_WRONLY | O_TMPFILE | O_EXCL;
  if (!stats.isFile()) return undefined;
  return (action === "read" ? O_RDONLY : O_WRONLY | O_APPEND) | O_NONBLOCK | O_NOCTTY;
}

/** Whether it is /dev/null, which a sandbox binds over a file to hide it. */
export function isNullDevice(stats: Stats | undefined): boolean {
  return stats?.rdev === 0x103 && stats.isCharacterDevice();
}
