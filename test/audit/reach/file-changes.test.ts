import { expect, it } from "vitest";
import { gate, reachOf } from "../../support/reach.ts";

const BOX = {
  "etc/token": 0o600,
  "etc/motd": 0o644,
  "tmp/": 0o1777,
  "usr/lib/key": 0o600,
  "usr/bin/tool": 0o755,
  "root/": 0o700,
  "root/notes": 0o644,
};

it.each([
  ["a closed file opens", { "etc/token": 0o644 }, "file /etc/token"],
  ["one under /usr opens", { "usr/lib/key": 0o644 }, "file /usr/lib/key"],
  ["a file can be written and not read", { "etc/token": 0o602 }, "file /etc/token"],
  ["a new file can be read", { "etc/.env": 0o644 }, "file /etc/.env"],
  ["a program becomes set-uid", { "usr/bin/tool": 0o4755 }, "set-id program /usr/bin/tool"],
  ["a folder opens, with all that is in it", { "root/": 0o755 }, "folder /root"],
  ["a folder is no longer sticky", { "tmp/": 0o777 }, "folder /tmp"],
  ["a closed sudoers file appears", { "etc/sudoers": 0o400 }, "rule file /etc/sudoers"],
])("fails once when %s, and passes the way back", async (_name, modes, subject) => {
  const [before, after] = [await reachOf(BOX), await reachOf({ ...BOX, ...modes })];
  expect([gate(after, before), gate(before, after)]).toEqual([["violated", `violated ${subject}`], ["holds"]]);
});

it.each([
  ["a package's files", { "usr/share/less/help": 0o644, "var/lib/dpkg/less.list": 0o644 }],
  ["a new closed file", { "etc/key": 0o600 }],
  ["a set-uid program that the tenant cannot run", { "usr/bin/admin": 0o4700 }],
])("passes %s", async (_name, modes) => {
  const box = { ...BOX, "var/lib/": 0o755 };
  expect(gate(await reachOf({ ...box, ...modes }), await reachOf(box))).toEqual(["holds"]);
});

it("fails a link from root's folder into the tenant's, and an edited rule file", async () => {
  const before = await reachOf(BOX, { "etc/crontab": "a" });
  const after = await reachOf(BOX, {
    "etc/crontab": "ab",
    "usr/bin/run": { link: "../../tmp/run" },
    "usr/bin/hi": { link: "/etc/motd" },
  });
  expect(gate(after, before)).toEqual(["violated", "violated rule file /etc/crontab", "violated link /usr/bin/run"]);
});
