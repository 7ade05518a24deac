import { describe, expect, it } from "vitest";
import { addressKind } from "../src/formats/address.ts";
import { heldCapabilities, missingCapabilities } from "../src/formats/capabilities.ts";
import { mmioSlots, parseBootLine } from "../src/formats/cmdline.ts";
import { classifyCredential } from "../src/formats/credential-file.ts";
import { isPublicName } from "../src/formats/hosts.ts";
import { parseKmsgRecord } from "../src/formats/kernel-log.ts";
import { parseMountinfoLine } from "../src/formats/mountinfo.ts";
import { decodeAddress, parseRoute } from "../src/formats/proc-net.ts";
import { parseProcStat } from "../src/formats/proc-stat.ts";
import { findValue } from "../src/formats/proc-status.ts";
import { parseSpan, parseSystemdAnalyze } from "../src/formats/systemd-analyze.ts";
import { formatRecord, RecordType } from "../src/model/records.ts";
import { glob } from "../src/util/glob.ts";
import { formatSize, parseSize } from "../src/util/units.ts";

describe("the boot line", () => {
  it.each([
    ['a="b c" "d=e f"', ["a=b c", "d=e f"], []],
    ["a 'b c'", ["a", "'b", "c'"], []],
    ['a="runs to the end -- x', ["a=runs to the end -- x"], []],
    ["pci=off pci=off -- --port 1 -- x", ["pci=off", "pci=off"], ["--port", "1", "--", "x"]],
  ])("%s", (line, kernel, init) => expect(parseBootLine(line)).toEqual({ kernel, init }));

  it("takes 4K, 4096 and 0x1000 for one size, and - for _", () => {
    const line =
      "virtio_mmio.device=4K@0xd0000000:5 virtio-mmio.device=4096@0xd0001000:6 virtio_mmio.device=0x1000@0xd0002000:7";
    expect(mmioSlots(parseBootLine(line)).map(({ size }) => size)).toEqual([4096, 4096, 4096]);
  });
});

it.each([
  [
    "optional fields",
    "1 0 8:1 / /a rw shared:1 master:2 - ext4 /dev/root ro",
    { at: "/a", type: "ext4", options: ["rw", "ro"] },
  ],
  ["an empty source", "1 0 0:5 / /a rw - tmpfs  rw", { source: "", options: ["rw", "rw"] }],
  ["escapes, in one pass", "1 0 0:5 / /a\\040b\\134040 rw - tmpfs x rw", { at: "/a b\\040" }],
])("mountinfo with %s", (_name, line, mount) => expect(parseMountinfoLine(line)).toMatchObject(mount));

it("reads a process whose name holds brackets, spaces and a newline", () => {
  const stat = parseProcStat("7 (a) R 9 (b\nc) S 3 7 7 34816 7 2097152 0 0 0 0 0 0 0 0 20 0 1 0 640 0");
  expect(stat).toEqual({
    pid: 7,
    name: "a) R 9 (b\nc",
    state: "S",
    ppid: 3,
    tty: 34816,
    isKernelThread: true,
    start: 640,
  });
});

it("reads capabilities above bit 31, and counts as removed only those that the kernel has", () => {
  expect(heldCapabilities("0000030000000001")).toEqual(["CAP_CHOWN", "CAP_CHECKPOINT_RESTORE", "CAP_41"]);
  expect(missingCapabilities("000001fffeffffff", 40)).toEqual(["CAP_SYS_RESOURCE"]);
  expect(missingCapabilities("0000003fffffffff", 37)).toEqual([]);
  expect(missingCapabilities("0000003fffffffff", undefined)).toEqual([]);
  expect(missingCapabilities("0000003fffffffff", 39)).toEqual(["CAP_PERFMON", "CAP_BPF"]);
});

describe("systemd-analyze", () => {
  it.each([
    ["1min 2.345s", 62.345],
    ["977ms", 0.977],
    ["1month 1d", 2_716_200],
    ["250us", 0.00025],
    ["0", 0],
  ])("%s", (span, seconds) => expect(parseSpan(span)).toBe(seconds));

  it.each([
    [
      "Startup finished in 1s (firmware) + 2s (loader) + 3s (kernel) + 4s (initrd) + 1min 5s (userspace) = 1min 15s",
      { totalSeconds: 75 },
    ],
    [
      "Startup finished in 2.212s (userspace) ",
      { phases: [{ name: "userspace", seconds: 2.212 }], totalSeconds: undefined },
    ],
    [
      "Startup finished in 1s (soft reboot #2) + 2s (userspace)",
      { phases: [{ name: "soft reboot #2", seconds: 1 }, { seconds: 2 }] },
    ],
    ["graphical.target reached after 1min 1s in userspace.", { target: "graphical.target", targetSeconds: 61 }],
    ["graphical.target was never reached.", { target: "graphical.target", targetSeconds: undefined }],
    [
      "Bootup is not yet finished (org.freedesktop.systemd1.Manager.FinishTimestampMonotonic=0).",
      { isStillBooting: true },
    ],
  ])("%s", (line, times) => expect(parseSystemdAnalyze([line])).toMatchObject(times));
});

it("reads /proc/net's addresses and routes", () => {
  expect(decodeAddress("0100007F")).toBe("127.0.0.1");
  expect(decodeAddress("00000000000000000000000001000000")).toBe("0000:0000:0000:0000:0000:0000:0000:0001");
  expect(parseRoute("eth0 00000000 010200C0 0003 0 0 0 00000000 0 0 0")).toEqual({
    to: "default",
    via: "192.0.2.1",
    device: "eth0",
  });
  expect(parseRoute("eth0 1400FEA9 00000000 0001 0 0 0 FCFFFFFF 0 0 0")).toEqual({
    to: "169.254.0.20/30",
    device: "eth0",
  });
});

it("finds a status field only at the start of a line", () => {
  const status = "Name:\tUid: 7\nPPid:\t1\nPid:\t20\nGroups:\t\nUid:\t0\t0";
  const values = ["Name", "Pid", "Groups", "Uid", "Gid"].map((key) => findValue(status, key));
  expect(values).toEqual(["Uid: 7", "20", "", "0\t0", undefined]);
});

it("reads a kmsg record without its continuation lines", () => {
  expect(parseKmsgRecord("6,339,5140900,-;Run /init as init process\n SUBSYSTEM=x")).toEqual({
    seconds: 5.1409,
    isFromUserSpace: false,
    message: "Run /init as init process",
  });
});

it.each([
  ["192.0.2.2", "documentation (RFC 5737)"],
  ["198.19.0.2", "benchmarking (RFC 2544)"],
  ["169.254.0.21", "link-local"],
  ["100.64.0.1", "carrier-grade NAT"],
  ["fd8b::2", "private"],
  ["::ffff:10.0.0.1", "private"],
  ["8.8.8.8", "public"],
  ["1234", "not an address"],
])("%s is %s", (address, kind) => expect(addressKind(address)).toBe(kind));

it.each([
  ["api.example.com", true],
  ["e2b.local", false],
  ["host.docker.internal", false],
  ["localhost", false],
])("%s is public: %s", (name, isPublic) => expect(isPublicName(name)).toBe(isPublic));

it.each([
  [`aws_access_key_id = ASIA${"A".repeat(16)}`, "short-lived"],
  [`aws_access_key_id = AKIA${"A".repeat(16)}`, "long-lived"],
  ['{"expiresAt": 1, "refreshToken": "x"}', "long-lived"],
  [`a.${Buffer.from('{"exp":1,"sub":"x"}').toString("base64url")}.b`, "short-lived"],
  ["machine example.com password x", "unknown"],
])("the credential %s is %s", (text, lifetime) => expect(classifyCredential(text).lifetime).toBe(lifetime));

it.each([
  ["*.metal-*", "m7i.metal-24xl", true],
  ["a*b*c", "abcb", false],
  ["V0[0-9][0-9]", "V012", true],
  ["V0[0-9]", "V0a", false],
  ["a?c", "ac", false],
  ["[", "[", true],
  ["*", "", true],
  [`${"*a".repeat(90)}b`, "a".repeat(8000), false],
])("glob %#", (pattern, text, matches) => expect(glob(pattern, text)).toBe(matches));

it("writes and reads sizes as lsblk does", () => {
  expect(["45.6M", "256G", "7,3G", "7.8Gi"].map((text) => formatSize(parseSize(text)))).toEqual([
    "45.6M",
    "256G",
    "7.3G",
    "7.8G",
  ]);
});

it("keeps a record's fields apart, whatever they hold", () => {
  const line = formatRecord({ name: 'x" uid=0', empty: "", missing: undefined, args: "a=b\nc" });
  expect(new RecordType("cpu", ["name", "uid", "empty", "missing", "args"]).parse(line)).toEqual({
    name: "x' uid=0",
    empty: "",
    args: "a=b?c",
  });
});
