import { chmodSync } from "node:fs";
import { join } from "node:path";
import { guestscope, tree } from "./cli.ts";

// Each of these runs the bundle with --root, on a new tree of the given files.

export const scanTree = (files, ...args) => guestscope(["scan", "--root", tree(files), "--format", "json", ...args]);

export const reportOnTree = (files) => guestscope(["--root", tree(files), "--format", "json"]).json();

/** The tenant is uid 1000, in the groups 6 and 100. `modes` gives some of the files their modes. */
export const reportAsUser = (files, modes = {}) => {
  const root = tree({
    "proc/self/status": "Uid:\t1000\t1000\nGid:\t1000\t1000\nGroups:\t6 100\nCpus_allowed_list:\t0-1,4\n",
    ...files,
  });
  for (const [path, mode] of Object.entries(modes)) chmodSync(join(root, path), mode);
  return guestscope(["--root", root, "--format", "json"]).json();
};

export const subjectsInTree = (id, ...given) =>
  reportAsUser(...given).findings.find((finding) => finding.id === id)?.subjects;

/** The text of the tree's capture. */
export const savedTree = (files) => guestscope(["--root", tree(files), "--save", "-"]).out;
export const savedMounts = (...lines) => savedTree({ "proc/self/mountinfo": `${lines.join("\n")}\n` });
export const ROOT_MOUNT = "20 1 254:0 / / rw - ext4 /dev/vda rw";
