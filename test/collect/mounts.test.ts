import { describe, expect, it } from "vitest";
import { findHangingMounts } from "../../src/collect/mounts.ts";

/** Each mount is written as its point and its type. */
const mountsOf = (...mounts) => mounts.map((mount) => mount.split(" ")).map(([at, type]) => ({ at, type }));

it("finds remote mounts, the host's and automounts, but not our own root or those in /proc", () => {
  const mounts = mountsOf("/ virtiofs", "/a nfs4", "/b 9p", "/c ext4", "/d autofs", "/proc/sys/fs/binfmt_misc autofs");
  expect(findHangingMounts(mounts)).toEqual({ mayHang: ["/a", "/b"], automounts: ["/d"] });
});

describe("with the root /mnt/tree", () => {
  it.each([
    ["a remote mount in the tree is given by its path there", ["/mnt/tree/home nfs"], ["/home"], []],
    ["an automount in the tree is given by its path there", ["/mnt/tree/net autofs"], [], ["/net"]],
    ["the whole tree may hang if it is a remote mount", ["/mnt/tree fuse.sshfs"], ["/"], []],
    ["the whole tree may hang if it lies on a remote mount", ["/mnt nfs", "/mnt/tree/a 9p"], ["/", "/a"], []],
    ["mounts outside the tree are left out", ["/home nfs", "/net autofs"], [], []],
    ["mounts whose paths only start alike are left out", ["/mnt/tree-2/a nfs", "/mnt/tr nfs"], [], []],
    ["our own root is not taken to hang", ["/ virtiofs"], [], []],
    ["a later mount on the same point hides a remote one", ["/mnt/tree/a nfs", "/mnt/tree/a tmpfs"], [], []],
  ])("%s", (_name, mounts, mayHang, automounts) => {
    expect(findHangingMounts(mountsOf(...mounts), "/mnt/tree")).toEqual({ mayHang, automounts });
  });
});
