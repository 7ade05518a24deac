import { expect, it } from "vitest";
import { topmost, withAncestors } from "../../src/process/tree.ts";

// 1 starts 2 and 5, 2 starts 3, and 3 starts 4. 8 and 9 claim each other as parent.
const PARENTS = { 1: 0, 2: 1, 3: 2, 4: 3, 5: 1, 8: 9, 9: 8 };
const LIST = Object.entries(PARENTS).map(([pid, ppid]) => ({ pid: Number(pid), ppid, name: "x" }));
const BY_PID = new Map(LIST.map((node) => [node.pid, node]));
const nodes = (...pids) => pids.map((pid) => BY_PID.get(pid));

it("finds the processes that descend from none of the others", () => {
  expect(topmost(nodes(2, 4, 5), LIST)).toEqual(nodes(2, 5));
});

it("finds every ancestor once, even in a loop", () => {
  expect(withAncestors(nodes(4, 3, 8), BY_PID)).toEqual(new Set(nodes(1, 2, 3, 4, 8, 9)));
});
