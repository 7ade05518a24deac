import { expect, it } from "vitest";
import { parseKernelBuild } from "../../src/formats/kernel-build.ts";

it.each([
  [
    "(<redacted>) (gcc-12 (Debian 12.2.0-14) 12.2.0, GNU ld 2.40) #1 SMP Debian 6.1.195-1 (2026-12-16)",
    { distribution: "Debian", compiler: "GCC 12.2.0", date: "2026-12-16" },
  ],
  [
    "(buildd@lcy02-amd64-001) (x86_64-linux-gnu-gcc-13 (Ubuntu 13.3.0-6ubuntu2) 13.3.0) #52-Ubuntu SMP Thu Dec  5 13:09:44 UTC 2024",
    { distribution: "Ubuntu", builder: "buildd@lcy02-amd64-001", compiler: "GCC 13.3.0", date: "2024-12-05" },
  ],
  // The compiler's distribution did not build this one.
  [
    "(<redacted>) (gcc (Ubuntu 11.4.0-1ubuntu1) 11.4.0) #1 SMP Sat, 04 Jan 2025 10:00:00 +0000",
    { compiler: "GCC 11.4.0", date: "2025-01-04" },
  ],
  [
    "(nixbld@localhost) (clang version 18.1.8) #1 SMP Thu Jan  1 00:00:00 UTC 1970",
    { builder: "nixbld@localhost", compiler: "Clang 18.1.8" },
  ],
  ["#1 SMP", {}],
])("reads %s", (rest, expected) => {
  expect(parseKernelBuild(`Linux version 6.1.0 ${rest}`)).toEqual(expected);
});
