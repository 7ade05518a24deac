import { baseName, splitWords } from "../util/text.ts";
import { type Names, REACH } from "./names.ts";
import type { Stem } from "./stand-ins.ts";

/**
 * Who chose the names in a folder, which decides which of them are replaced.
 * - `kernel`: none.
 * - `vendor`, `system` and `runtime`: those that other fields give away, with the reach of KNOWN_WORDS.
 * - `settings` and `tenant`: all that are not public. Under `settings` a vendor can have a folder of its own.
 * - `projects`: the same, and they are looked for elsewhere too. `homes`: every name is a user's.
 */
type Zone = "kernel" | "vendor" | "system" | "runtime" | "settings" | "tenant" | "projects" | "homes" | "volumes";

const KNOWN_WORDS = { vendor: REACH.user, system: REACH.owner, runtime: REACH.word };

function zones(folders: Partial<Record<Zone, string>>): Map<string, Zone> {
  return new Map(
    Object.entries(folders).flatMap(([zone, list]) => splitWords(list).map((folder) => [folder, zone as Zone])),
  );
}

/** A folder that is not listed is in the zone of its parent. At the top, it is the tenant's. */
const ZONE_BY_PATH = zones({
  kernel: "/proc /sys /dev",
  system: `/usr /bin /sbin /lib /lib32 /lib64 /opt /nix /boot /snap /mnt/skills/public /mnt/skills/examples
    /run/systemd /run/udev /run/dbus`,
  runtime: "/run /var/run",
  settings: "/etc /var /sys/fs/cgroup /run/systemd/transient /run/service /run/user /run/credentials",
  tenant: `/tmp /var/tmp /dev/shm /usr/local/etc /usr/local/share/ca-certificates /usr/share/ca-certificates
    /usr/share/pki /run/secrets /var/run/secrets /run/netns /run/desktop /run/host_mark /run/mnt`,
  projects: "/usr/src /usr/local/src /var/www",
  homes: "/media /run/media",
  volumes: "/dev/mapper /dev/disk /dev/zvol",
});

/** These say whose their contents are, wherever they stand. */
const ZONE_BY_NAME = zones({
  homes: "home homes Users users",
  projects: "workspace workspaces _work repos projects volumes github.com gitlab.com",
  tenant: "memory memories vault",
  system: "node_modules site-packages dist-packages",
});

/** Folders of /dev that the kernel makes. Any other is an LVM group. */
const DEVICE_FOLDER = /^(?:pts|shm|fd|net|mqueue|hugepages|mapper|disk|zvol|block|char|bus|dri|input|snd|vfio|md|cpu)$/;
const SHORT_NAME_LENGTH = 15;

interface Place {
  /** The real path so far. */
  folder: string;
  zone: Zone;
}

function replaceSegment(segment: string, { zone }: Place, stem: Stem, names: Names): string {
  if (zone === "kernel") return segment;
  if (zone === "vendor" || zone === "system" || zone === "runtime") return names.knownWords(segment, KNOWN_WORDS[zone]);
  if (zone === "homes" && !/^\.|^lost\+found$/.test(segment)) return names.user(segment);
  if (zone === "volumes") return names.unknownWords(segment, "volume");
  if (zone === "settings") return names.unknownWords(segment, "name");
  return names.unknownWords(segment, stem, zone === "projects" && !segment.startsWith(".") ? REACH.owner : REACH.word);
}

function enter({ folder: parent, zone }: Place, segment: string, names: Names): Place {
  const folder = `${parent}/${segment}`;
  const listed = ZONE_BY_PATH.get(folder) ?? (zone === "kernel" ? undefined : ZONE_BY_NAME.get(segment));
  if (listed) return { folder, zone: listed };
  const isVendors = zone === "settings" && names.vendorWords.has(segment);
  if (isVendors || names.vendorFolders.has(folder)) return { folder, zone: "vendor" };
  if (zone === "homes") return { folder, zone: "projects" };
  // The first name of the tenant's own, below such folders as /mnt/data or ~/src, is that of a project.
  const isPastProject = zone === "projects" && (segment.startsWith(".") || !names.isPublic(segment));
  return { folder, zone: isPastProject ? "tenant" : zone };
}

/** Whether a path lies where packages and vendors install programs, and not where the tenant works. */
export function isInstalled(path: string, names: Names): boolean {
  let place: Place = { folder: "", zone: "projects" };
  for (const segment of path.split("/").slice(1, -1)) place = enter(place, segment, names);
  return path.startsWith("/") && place.zone in KNOWN_WORDS;
}

/**
 * Replaces the private segments of a path. A segment's fate depends only on those before it, so a file stays inside
 * its folder and its mount.
 */
export function replacePath(path: string, names: Names, stem: Stem = "project"): string {
  const segments = path.split("/");
  if (names.isKept(path)) return path;
  // /dev/GROUP/VOLUME
  const isVolume = segments.length === 4 && path.startsWith("/dev/") && !DEVICE_FOLDER.test(segments[2] ?? "");
  let place: Place = path.startsWith("/") ? { folder: "", zone: "projects" } : { folder: ".", zone: "tenant" };
  let replaced: string[] = [];
  for (const [i, segment] of segments.entries()) {
    replaced.push(
      segment && replaceSegment(segment, isVolume && i > 1 ? { ...place, zone: "volumes" } : place, stem, names),
    );
    if (segment) place = enter(place, segment, names);
    if (segment && names.isKept(place.folder)) replaced = segments.slice(0, i + 1);
  }
  return replaced.join("/");
}

/** For a path that could be a program's. The kernel cuts a program's name, which can leave a part of a private word. */
export function replaceProgramPath(path: string, names: Names): string {
  if (baseName(path).length > SHORT_NAME_LENGTH) names.cutNames.set(baseName(path).slice(0, SHORT_NAME_LENGTH), path);
  return path.includes("/") ? replacePath(path, names) : names.knownWords(path, REACH.word);
}

/** A program's name as the kernel gives it. */
export function replaceShortName(name: string, names: Names): string {
  const path = names.cutNames.get(name);
  return path
    ? baseName(replaceProgramPath(path, names)).slice(0, SHORT_NAME_LENGTH)
    : names.knownWords(name, REACH.word);
}
