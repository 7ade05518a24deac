import { expect, it } from "vitest";
import { reportOn, told } from "../../support/fixtures.ts";

it("calls a disk mounted, and neither writable nor read-only, when df is all that shows it", () => {
  const post = told(
    reportOn({ transcript: "$ df -h\nFilesystem Size Used Avail Use% Mounted on\n/dev/sdb 9G 1G 8G 9% /srv" }),
  );
  expect(post).toContain("sdb (at /srv) is mounted.");
  expect(post).not.toMatch(/writable|read-only/);
});

it("lists the disks as lsblk does, with a comment on each", () => {
  expect(told(reportOn("claude-code"))).toMatch(
    /\$ lsblk -d -o NAME,SIZE,RO,MOUNTPOINT\nNAME +SIZE +RO +MOUNTPOINT\nvda +2G +0 +\/ +# writable\n.*\/opt\/claude-code +# read-only: claude/s,
  );
});

it("places a partitioned disk at its root, not at its first partition", () => {
  const lsblk =
    "$ lsblk\nNAME MAJ:MIN RM SIZE RO TYPE MOUNTPOINTS\nsda 8:0 0 9G 0 disk\n├─sda1 8:1 0 1G 0 part /boot\n└─sda2 8:2 0 8G 0 part /";
  expect(told(reportOn({ transcript: lsblk }))).toContain("sda (at /) is writable");
});
