import { constants } from "node:fs";
import { describe, expect, it } from "vitest";
import { Files } from "../../src/collect/files.ts";
import { BARE_BOX, processFiles, TENANT } from "../support/fake-box.ts";
import { fakeFileSystem } from "../support/fake-file-system.ts";

const [EXT4, OVERLAY, FUSE] = [0xef53, 0x794c7630, 0x65735546];
const status = (pid, lines) => ({
  [`/proc/${pid}/status`]: {
    uid: TENANT,
    text: processFiles(pid, { args: "sh", uid: TENANT, status: lines })[`/proc/${pid}/status`],
  },
});
const BOX = {
  ...BARE_BOX,
  ...processFiles(50, { args: "/bin/sh", uid: TENANT }),
  ...status(50, ""),
  ...status(90, "NoNewPrivs:\t1\n"),
  "/proc/90/ns/user": { link: "user:[4026531837]" },
  "/home/agent/key": { uid: TENANT },
  "/home/agent/socket": { uid: TENANT, type: "socket" },
};

/** `refused` lists the paths that access(2) allows and that cannot be opened. */
function filesOf(refused, { entries = {}, type = EXT4, tryWrites = false, code = "EACCES" } = {}) {
  const fake = fakeFileSystem(
    { ...BOX, ...entries },
    { uid: TENANT, fails: (call, path) => call === "read" && refused.includes(path) && code },
  );
  const opens = [];
  const openSync = (path, flags) =>
    opens.push({ path, isWrite: Boolean(flags & constants.O_WRONLY) }) && fake.openSync(path);
  const fileSystem = { ...fake, openSync, statfsSync: () => ({ type }) };
  return { files: new Files({ fileSystem, tryWrites, home: "/home/agent" }), opens };
}

const signs = (...given) =>
  filesOf(...given)
    .files.landlockSigns()
    .map(({ sign, rival }) => rival ?? sign);
const label = (text, pid = 90) => ({ entries: { [`/proc/${pid}/attr/current`]: text } });

describe("the signs of Landlock", () => {
  it.each([
    ["nothing is refused", [], {}, []],
    ["the root cannot be listed", ["/"], {}, ["read-refused"]],
    ["a server refuses", ["/"], { type: FUSE }, []],
    ["an open fails for another reason", ["/"], { code: "EMFILE" }, []],
    ["AppArmor enforces", ["/"], label("docker-default (enforce)\n"), ["security-module"]],
    ["AppArmor only names us", ["/"], label("vscode (unconfined)\n"), ["read-refused"]],
    ["SELinux confines", ["/"], label("system_u:system_r:container_t:s0\0"), ["security-module"]],
    ["SELinux does not", ["/"], label("unconfined_u:unconfined_r:unconfined_t:s0\0"), ["read-refused"]],
    ["the kernel is too old", ["/"], { entries: { "/proc/sys/kernel/osrelease": "4.4.0" } }, ["kernel"]],
    ["NoNewPrivs is off", ["/"], { entries: status(90, "NoNewPrivs:\t0\n") }, ["privileges"]],
    ["our own process is closed", ["/proc/50/cwd"], {}, ["process-closed"]],
    ["another user's is", ["/proc/1/cwd"], {}, []],
    ["it has a capability", ["/proc/50/cwd"], { entries: status(50, "CapPrm:\t0000000000002000\n") }, []],
    ["it has another label", ["/proc/50/cwd"], label("browser (enforce)", 50), []],
    ["it is not dumpable", ["/proc/50/cwd"], { entries: processFiles(50, { args: "sh", uid: TENANT }) }, []],
    [
      "we are in a user namespace",
      ["/proc/50/cwd"],
      { entries: { "/proc/90/ns/user": { link: "user:[4026532001]" } } },
      ["user-namespace"],
    ],
  ])("%s", (_, refused, options, expected) => expect(signs(refused, options)).toEqual(expected));
});

describe("may", () => {
  const KEY = "/home/agent/key";

  it("opens nothing more where access(2) can be trusted", () => {
    const { files, opens } = filesOf([]);
    expect([files.trustsAccess(), files.may(KEY, "read"), files.may(KEY, "write")]).toEqual([true, "yes", "yes"]);
    expect(opens.filter(({ path, isWrite }) => path === KEY || isWrite)).toEqual([]);
  });

  it("says yes under Landlock only to what it opened", () => {
    const { files, opens } = filesOf(["/", KEY]);
    expect([files.may(KEY, "read"), files.may("/etc/hosts", "read")]).toEqual(["no", "yes"]);
    expect([files.may(KEY, "write"), files.may("/etc/hosts", "write")]).toEqual([undefined, "no"]);
    expect(opens.filter(({ isWrite }) => isWrite)).toEqual([]);
  });

  it("tries a write if asked, but not on a socket or where the file would be copied up", () => {
    const { files } = filesOf(["/", KEY], { tryWrites: true });
    expect([KEY, "/home/agent", "/home/agent/socket"].map((path) => files.may(path, "write"))).toEqual([
      "no",
      "yes",
      undefined,
    ]);
    const overlay = filesOf(["/"], { tryWrites: true, type: OVERLAY });
    expect(overlay.files.may(KEY, "write")).toBeUndefined();
    expect(overlay.opens.filter(({ isWrite }) => isWrite)).toEqual([]);
  });
});
