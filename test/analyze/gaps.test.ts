import { expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { captureOf, FIXTURES } from "../support/fixtures.ts";

/** For each command that a report can ask for: its source, what it could print, and a line that must be stored. */
const REPLIES = {
  "cat /proc/cmdline": ["cmdline", "console=ttyS0 ro", "console=ttyS0 ro"],
  "grep . /sys/bus/virtio/devices/*/vendor": [
    "virtio",
    "/sys/bus/virtio/devices/virtio0/vendor:0x554d4551",
    "0x554d4551",
  ],
  "cd /sys/class/dmi/id && grep . sys_vendor product_name bios_vendor": ["dmi", "sys_vendor:QEMU", "sys_vendor=QEMU"],
  "ps -eo pid,ppid,uid,args": ["processes", "  PID  PPID   UID COMMAND\n    1     0     0 /sbin/init", "pid=1 ppid=0"],
  "cat /proc/self/mountinfo": ["mounts", "20 1 254:0 / / rw - ext4 /dev/vda rw", "at=/ type=ext4"],
  "env | cut -d= -f1": ["environment", "E2B_SANDBOX\nE2B_SANDBOX_ID", "E2B_SANDBOX_ID"],
  "cat /etc/hosts": ["hosts", "127.0.0.1 localhost", "127.0.0.1 localhost"],
  "grep . /sys/bus/acpi/devices/*/path": [
    "acpi-devices",
    "/sys/bus/acpi/devices/FCVMGID:00/path:\\_SB_.VGEN",
    "FCVMGID",
  ],
  dmesg: ["kernel-log", "[    0.000000] Hypervisor detected: KVM", "Hypervisor detected: KVM"],
  "grep -aosF -e /v1/messages -e /v1/responses -e /chat/completions /proc/*/exe": [
    "programs",
    "/proc/7/exe:/v1/messages",
    "found=/v1/messages",
  ],
  "grep -E 'Uid|Cap|Seccomp|NoNewPrivs' /proc/self/status": ["status", "Uid:\t0\t0\t0\t0\nSeccomp:\t2", "Seccomp: 2"],
};

const START = "$ uname -r\n6.1.0\n";
const answer = (command) => `$ ${command}\n${REPLIES[command][1]}\n`;
const askedAfter = (transcript) => analyze(readCapture(transcript)).gaps.nextCommands;

it("asks for no command but these", () => {
  const asked = FIXTURES.flatMap((fixture) => analyze(captureOf(fixture)).gaps.nextCommands);
  expect(new Set(asked)).toEqual(new Set(Object.keys(REPLIES)));
});

it.each(Object.entries(REPLIES))("understands the reply to %s, and does not ask again", (command, [id, , stored]) => {
  const capture = readCapture(START + answer(command));
  expect(capture.sources[id].lines.join("\n")).toContain(stored);
  expect(capture.unreadLines).toBeUndefined();
  expect(askedAfter(START + answer(command))).not.toContain(command);
});

it("runs out of questions when each is answered", () => {
  let transcript = START;
  for (let round = 0; round < 3; round++) transcript += askedAfter(transcript).map(answer).join("");
  expect(askedAfter(transcript)).toEqual([]);
  expect(analyze(readCapture(transcript)).facts.environment).toContainEqual({ name: "E2B_SANDBOX_ID" });
});
