import { expect, it } from "vitest";
import { readCapture } from "../../../src/api.ts";
import { reportOn, told } from "../../support/fixtures.ts";

const commandsIn = (transcript) => told(reportOn({ transcript }), { full: true }).match(/(?<=^\$ ).*/gm);

it("a post quotes the commands that were run, and no others", () => {
  const session =
    "$ uname -r\n6.1.0\n$ ps -o comm -p 1\nboxd\n$ lsblk -o NAME,SIZE,RO,MOUNTPOINT\nvda 8G 0 /\n$ hostnamectl\n Virtualization: kvm";
  const typed = session.match(/(?<=^\$ ).*/gm);
  expect(commandsIn(session)).toEqual(expect.arrayContaining(typed.slice(0, 3)));
  expect(typed).toEqual(expect.arrayContaining(commandsIn(session)));
  expect(told(reportOn({ transcript: session }))).toContain(
    "$ lsblk -o NAME,SIZE,RO,MOUNTPOINT\nvda 8G 0 /  # writable",
  );
});

it("shows no console block for output that came without its command", () => {
  expect(commandsIn("[    0.000000] Hypervisor detected: KVM")).toBeNull();
});

it.each([
  "$ ps -eo pid,user,args\n1 canary /opt/boxd --pin 739184 --note=canary canary",
  "$ env | grep -i canary\nHTTPS_PROXY=http://u:canary@proxy:3128\nOTHER=739184",
  "$ cat /proc/cmdline\nconsole=ttyS0 seed=739184 canary",
  "$ mount\n//nas/x on /mnt/x type cifs (rw,password=canary,pin=739184)",
  "$ ./canary 739184; uname -r\n6.1.0",
])("keeps no word of %j that the capture masks", (text) => {
  expect(JSON.stringify(readCapture(`$ uname -r\n6.1.0\n${text}`))).not.toMatch(/canary|739184/);
});
