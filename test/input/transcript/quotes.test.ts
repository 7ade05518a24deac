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

it("quotes arguments only as they were masked, even those that look like a size or a tool's own word", () => {
  const ps =
    "$ ps -eo pid,args\n1 /opt/boxd\n8 claude -p offer 4.5M or 12%\n9 sshpass -p root ssh\n10 postgres --password postgres";
  const quotes = readCapture(ps).sources.quotes.lines.join("\n");
  expect(quotes).toContain("10 postgres --password <secret>");
  expect(quotes).not.toMatch(/4\.5M|12%|root/);
});

it("shows that a command was run with sudo, and does not take its user for the tenant", () => {
  const session = "$ id\nuid=1000(me) gid=1000(me)\n$ sudo id\nuid=0(root) gid=0(root)\n$ sudo uname -r\n6.1.0";
  expect(commandsIn(session)).toContain("sudo uname -r");
  expect(reportOn({ transcript: session }).facts.tenant.uid).toBe(1000);
});

it("keeps the columns of a process whose user has the same name", () => {
  const row = "redis 8 1 0 10:00 ? 00:00:01 redis";
  expect(readCapture(`$ ps -ef\nUID PID PPID C STIME TTY TIME CMD\n${row}`).sources.quotes.lines).toContain(
    `prints="${row}"`,
  );
});
