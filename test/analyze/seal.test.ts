import { expect, it } from "vitest";
import { reportOn, USER_STATUS } from "../support/fixtures.ts";

it.each([
  [
    "root, seen by root",
    "uid=0 gid=0 owner=0:0 caps=1ffffffffff links=ok",
    "Uid: 0\nCapEff: 1ffffffffff",
    "unknown",
    "allowed",
  ],
  ["root, seen by a user", "uid=0 gid=0 owner=0:0 caps=1ffffffffff links=denied", USER_STATUS, "unknown", "refused"],
  [
    "root, seen by a lesser root",
    "uid=0 gid=0 owner=0:0 caps=1ffffffffff links=denied",
    "Uid: 0\nCapEff: ff",
    "unknown",
    "refused",
  ],
  [
    "no stronger than us, yet closed",
    "uid=0 gid=0 owner=0:0 caps=ff links=denied",
    "Uid: 0\nCapEff: ff",
    "no",
    "refused",
  ],
  ["open without CAP_SYS_PTRACE", "uid=0 gid=0 owner=0:0 caps=ff links=ok", "Uid: 0\nCapEff: ff", "yes", "allowed"],
  ["another group, with root's files", "uid=0 gid=7 owner=0:0 links=denied", USER_STATUS, "no", "refused"],
])("PID 1 as %s", (_name, fields, status, dumpable, memory) => {
  expect(reportOn({ sources: { status, processes: `pid=1 ppid=0 name=init ${fields}` } }).roles.pid1).toMatchObject({
    dumpable,
    memory,
  });
});

it("calls no process sealed that is closed to root only because another user runs it", () => {
  const inspectionWith = (uid, CapEff) =>
    reportOn("resident", {
      processes: (text) =>
        text.replace(/(name=ponder .*?)uid=0 gid=0 links=ok/, `$1uid=${uid} gid=${uid} links=denied`),
      status: `Uid: 0 0 0 0\nGid: 0 0 0 0\nCapEff: ${CapEff}`,
    }).roles.harnesses[0].inspection;
  const [docker, everything, nothing] = ["00000000a80425fb", "000001ffffffffff", "0000000000000000"];
  expect(inspectionWith(1000, docker)).toBe("unknown");
  expect([inspectionWith(0, docker), inspectionWith(1000, everything), inspectionWith(1000, nothing)]).toEqual([
    "sealed",
    "sealed",
    "sealed",
  ]);
});
