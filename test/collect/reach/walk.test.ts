import { chmodSync, chownSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { guestscope } from "../../support/cli.ts";
import { boxTree, gate, ROOT_MOUNT, reachOf, reachOfTree, TENANT } from "../../support/reach.ts";

const linesOf = (capture) =>
  capture.sources["reach-files"].lines.map((line) => line.replace(/ uid=\d+| holds=\S+/g, ""));
const many = (folder, count, mode = 0o644) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`${folder}/${i}`, mode]));

describe("the walk", () => {
  it("makes one fact of a writable tree, and lists what in it is not the tenant's to write", async () => {
    const lines = linesOf(
      await reachOf({ "srv/": 0o777, "srv/a/": 0o777, "srv/a/b": 0o666, "srv/a/key": 0o600, "srv/a/su": 0o4777 }),
    );
    expect(
      lines.filter((line) => line.startsWith("path=/srv")).map((line) => line.replace(/setuid=\d+/, "setuid")),
    ).toEqual([
      "path=/srv type=folder can=rwxd mode=777",
      "path=/srv/a/key type=file can=- mode=600",
      "path=/srv/a/su type=file can=rw mode=4777 setuid",
    ]);
  });

  it("lists under /usr only what is closed, writable or special", async () => {
    const lines = linesOf(await reachOf({ "usr/bin/ls": 0o755, "usr/lib/key": 0o600, "usr/lib/log": 0o666 }));
    expect(lines.filter((line) => line.startsWith("path=/usr/")).map((line) => line.split(" ")[0])).toEqual([
      "path=/usr/lib/key",
      "path=/usr/lib/log",
    ]);
  });

  it("follows no link, and keeps out of a mount that may hang", async () => {
    const mountinfo = `${ROOT_MOUNT}2 1 0:50 / /mnt/a\\040b rw - nfs4 host:/ rw\n`;
    const capture = await reachOf(
      { "mnt/a b/file": 0o666, "etc/x": 0o644 },
      { "proc/self/mountinfo": mountinfo, "opt/all": { link: "/" } },
    );
    expect(linesOf(capture).filter((line) => /\/(?:mnt|opt)\//.test(line))).toEqual([
      'path="/mnt/a b" type=folder can=- inside=skipped',
    ]);
  });

  it("tells apart names that differ only in a byte that is not UTF-8", async () => {
    const root = boxTree({ "opt/": 0o755 });
    const pathOf = (byte) => Buffer.concat([Buffer.from(`${root}/opt/a"\n`), Buffer.of(byte)]);
    writeFileSync(pathOf(0xfe), "", { mode: 0o644 });
    writeFileSync(pathOf(0xff), "", { mode: 0o600 });
    const before = await reachOfTree(root);
    chmodSync(pathOf(0xfe), 0o600);
    chmodSync(pathOf(0xff), 0o644);
    expect(gate(await reachOfTree(root), before)).toEqual(["violated", "violated file /opt/a%22%0A%FF"]);
  });

  it("folds a large tree into one fact, and still sees each way in which it widens", async () => {
    const root = boxTree({ ...many("opt/app/lib", 1500), "opt/app/lib/key": 0o600 });
    const before = await reachOfTree(root);
    expect(linesOf(before).filter((line) => line.includes("/opt/app/lib"))).toHaveLength(2);
    const afterChmod = async (name, mode, undo) => {
      chmodSync(join(root, "opt/app/lib", name), mode);
      const capture = await reachOfTree(root);
      chmodSync(join(root, "opt/app/lib", name), undo);
      return gate(capture, before);
    };
    expect(await afterChmod("key", 0o644, 0o600)).toEqual(["violated", "violated file /opt/app/lib/key"]);
    expect(await afterChmod("7", 0o666, 0o644)).toEqual(["violated", "violated file /opt/app/lib/7"]);
    expect(await afterChmod("7", 0o600, 0o644)).toEqual(["holds"]);
    writeFileSync(join(root, "opt/app/lib/.env"), "");
    const grown = await reachOfTree(root);
    expect(gate(grown, before)).toEqual(["violated", "violated folder /opt/app/lib"]);
    expect(gate(before, grown)).toEqual(["unknown", "unknown folder /opt/app/lib"]);
  });

  it("says where it was cut, and no gate passes on that", async () => {
    const root = boxTree(many("srv", 1100));
    const [whole, cut] = [await reachOfTree(root), await reachOfTree(root, { seconds: -1 })];
    expect(cut.sources["reach-files"].status).toBe("truncated");
    expect([gate(cut, whole), gate(whole, cut), gate(cut, cut)].map(([status]) => status)).toEqual([
      "unknown",
      "unknown",
      "unknown",
    ]);
    expect(gate(cut, cut)).toContain("unknown the whole reach /srv");
  });

  it("stops at a depth, and says so on the first screen", () => {
    const root = boxTree({});
    mkdirSync(join(root, "d/".repeat(510)), { recursive: true });
    const { out, err } = guestscope(["--root", root, "--reach"]);
    expect([out, err]).toEqual([
      expect.stringMatching(/cut\s+short\s+in\s+\/d\/d/),
      expect.stringContaining("the walk was cut"),
    ]);
  });

  it.runIf(process.getuid() === 0)(
    "tells the tenant's own files from root's in a place that it can write",
    async () => {
      const root = boxTree({ "tmp/": 0o1777, "tmp/settings": 0o644, "etc/hook": 0o444 });
      const own = (path, uid = TENANT) => chownSync(join(root, path), uid, uid);
      own("tmp/settings");
      const before = await reachOfTree(root);
      writeFileSync(join(root, "tmp/mine"), "", { mode: 0o600 });
      own("tmp/mine");
      own("tmp/settings", 0);
      const narrower = await reachOfTree(root);
      expect([gate(narrower, before), gate(before, narrower)]).toEqual([
        ["holds"],
        ["violated", "violated file /tmp/settings"],
      ]);
      writeFileSync(join(root, "tmp/token"), "");
      own("etc/hook");
      expect(gate(await reachOfTree(root), before)).toEqual([
        "violated",
        "violated file /etc/hook",
        "violated file /tmp/token",
      ]);
    },
  );
});

it("takes another user's writable file in a sticky folder for new, but not one in a plain writable tree", async () => {
  const folders = { "tmp/": 0o1777, "srv/": 0o777 };
  const after = await reachOf({ ...folders, "tmp/state": 0o666, "srv/state": 0o666 });
  expect(gate(after, await reachOf(folders))).toEqual(["violated", "violated file /tmp/state"]);
});

it("passes a tree's first program, whose capabilities cannot be read under --root", async () => {
  expect(gate(await reachOf({ "usr/bin/a": 0o755 }), await reachOf({ "usr/bin/a": 0o644 }))).toEqual(["holds"]);
});
