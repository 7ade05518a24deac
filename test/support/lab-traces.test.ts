import { expect, it } from "vitest";
import { breaches } from "../lab/traces.ts";

it("the lab's strace check notices each kind of breach", () => {
  const bad = [
    "1 socket(AF_INET, SOCK_DGRAM, IPPROTO_IP) = 3",
    "1 connect(3, {sa_family=AF_VSOCK, svm_port=2024}, 16) = 0",
    '1 openat(AT_FDCWD, "/tmp/x", O_WRONLY|O_CREAT, 0666) = 3',
    '1 openat(AT_FDCWD, "/proc/1/environ", O_RDONLY) = 3',
    '1 openat(AT_FDCWD, "1/mem", O_RDONLY) = -1 EACCES',
    '1 execve("/usr/bin/sudo", ["sudo"], 0x0) = 0',
  ];
  expect(breaches([...bad, '1 openat(AT_FDCWD, "/proc/1/status", O_RDONLY) = 3'].join("\n"))).toEqual(bad);
});
