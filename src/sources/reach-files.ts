import { type FieldsOf, RecordType } from "../model/records.ts";
import { digest } from "../util/digest.ts";
import type { SourceModules } from "./shared/module.ts";

/** `path=/etc/shadow type=file can=- uid=0 mode=640`. docs/formats.md explains each field. */
export const REACHED = new RecordType("reach-files", {
  path: "path",
  /** `file`, `folder`, `socket`, `fifo`, `char`, `block` or `link`. */
  type: "plain",
  /** Letters of `RIGHTS`, or `-` for none. A `?` follows one that Landlock may refuse, and that was not tried. */
  can: "plain",
  uid: "plain",
  mode: "plain",
  /** The user or group that the tenant becomes by running it. */
  setuid: "plain",
  setgid: "plain",
  device: "plain",
  /** Only for a file that grants rights, such as a sudoers file. */
  size: "plain",
  target: "path",
  /** Why a folder's entries are not all listed: one of `Inside`. */
  inside: "plain",
  /** For a folded tree: the rights of the entries that are not listed, and the number and digest of all their names. */
  rest: "plain",
  count: "plain",
  digest: "plain",
  /** For a writable tree: the `nameDigest` of the first entries that it stands for. */
  holds: "name-digests",
});
export type Reached = FieldsOf<typeof REACHED> & { path: string };

/** `program=/usr/bin/ping capabilities=cap_net_raw` */
export const CAPABLE_FILE = new RecordType("reach-capabilities", { program: "path", capabilities: "plain" });

/** In the order in which `can` has them. */
export const RIGHTS = {
  r: "readable",
  w: "writable",
  x: "open to enter or run",
  /** It is writable, and the tenant can replace what others have put in it. */
  d: "not sticky",
  /** So the tenant can change its mode. */
  o: "the tenant's",
};

export type Inside =
  /** It holds packages, or is the kernel's, so its ordinary readable files are left out. */
  | "unlisted"
  /** It holds too many entries to list, so those with the commonest rights are counted and digested. */
  | "folded"
  /** It can be entered but not listed, so only the names that are known beforehand were tried. */
  | "hidden"
  /** It is a mount that may hang, or that a look would change. */
  | "skipped"
  /** The walk reached a limit here. */
  | "cut";

/** Short, since it only has to tell whether a given path was among a few hundred. */
export function nameDigest(path: string): string {
  return digest(path).slice(0, 6);
}

export function isWritable({ can = "" }: Reached): boolean {
  return can.includes("w");
}

/** Whether it is a file or folder that gives nothing but its own contents. */
export function isOrdinary({ type, setuid, setgid }: Reached): boolean {
  return (type === "file" || type === "folder") && setuid === undefined && setgid === undefined;
}

export default {
  "reach-files": { records: [REACHED] },
  "reach-capabilities": { records: [CAPABLE_FILE] },
} satisfies SourceModules;
