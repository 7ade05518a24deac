import { expect, it } from "vitest";
import { parseProcStat } from "../../src/formats/proc-stat.ts";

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
