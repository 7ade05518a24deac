import { describe, expect, it } from "vitest";
import { analyze } from "../../../src/api.ts";
import { NO_FINDING, policyAgainst, statusOf } from "../../support/audit.ts";
import { BARE_BOX, OPEN_FILE, processFiles, SERVICE_BOX, scanFakeBox, TENANT } from "../../support/fake-box.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";
import { subjectsInTree } from "../../support/trees.ts";

itRaises("writable-service-file", [
  [
    "an open file that a unit names",
    boxWith({ "/srv/settings/variables": OPEN_FILE }),
    "high",
    ["/srv/settings/variables"],
  ],
]);

const IN_A_GROUP = {
  ...processFiles(40, { args: "/opt/opd/opd", unit: "box-opd@1.service" }),
  "/usr/lib/systemd/system/box-opd@.service": "[Service]\nExecStart=/opt/opd/opd\n",
};

itRaises(
  "writable-service-file",
  [
    "/run/systemd/generator/box-opd@1.service",
    "/run/systemd/generator.late/box-opd@1.service",
    "/etc/systemd/system.control/box-opd@1.service.d/a.conf",
    "/etc/systemd/system.attached/box-opd@.service.d/a.conf",
    "/run/systemd/system/box-.service.d/a.conf",
    "/usr/lib/systemd/system/service.d/a.conf",
    "/run/systemd/transient/",
    "/run/systemd/system/box-opd@1.service.d/",
  ].map((path) => [
    `an open ${path}`,
    boxWith({ ...IN_A_GROUP, [path]: { text: "", mode: 0o777 } }),
    "high",
    [path.replace(/\/$/, "")],
  ]),
);

itRulesOut("writable-service-file", [
  [
    "an open drop-in of another unit",
    boxWith({ ...IN_A_GROUP, "/run/systemd/system/bo-.service.d/a.conf": OPEN_FILE }),
  ],
  [
    "a container that lies wholly in a unit of its host",
    boxWith({
      ...processFiles(1, { args: "/opt/opd/opd", ppid: 0, unit: "containerd.service" }),
      ...processFiles(40, { args: "/opt/opd/opd", unit: "containerd.service" }),
    }),
  ],
  ["an open file beside it that no unit names", boxWith({ "/srv/settings/notes": OPEN_FILE })],
]);

describe("a file that lets its writer become root", () => {
  const hidden = (box) => ({
    ...Object.fromEntries(Object.entries(box).filter(([path]) => !/^\/proc\/(?:1|40)\//.test(path))),
    "/proc/90/mountinfo": box["/proc/90/mountinfo"].replace("proc proc rw", "proc proc rw,hidepid=invisible"),
  });

  it.each(["/etc/passwd", "/etc/crontab", "/etc/cron.d/", "/etc/cron.d/job", "/etc/ld.so.conf.d/a.conf"])(
    "is found with no service in view: %s",
    async (path) => {
      const open = { [path]: { text: BARE_BOX["/etc/passwd"], mode: 0o777 } };
      expect(statusOf(await scanFakeBox(BARE_BOX), NO_FINDING)).toBe("holds");
      for (const box of [BARE_BOX, hidden(SERVICE_BOX)]) {
        const { findings } = analyze(await scanFakeBox({ ...box, ...open }));
        expect(findings).toMatchObject([
          { id: "writable-service-file", severity: "high", subjects: [path.replace(/\/$/, "")] },
        ]);
      }
    },
  );

  it.each([
    ["writable-service-file", policyAgainst("writable-service-file")],
    ["operators", { expect: { operators: { name: "opd" } } }],
  ])("is not all that hidepid can hide, so %s cannot be told", async (_name, policy) => {
    expect(statusOf(await scanFakeBox(hidden(SERVICE_BOX)), policy)).toBe("unknown");
  });
});

it.each([
  ["its unit is closed", { "/etc/systemd/system/opd.service": { text: "", mode: 0o600 } }],
  ["its unit cannot be found", processFiles(40, { args: "/opt/opd/opd", unit: "gone.service" })],
  [
    "its unit is a user's own",
    processFiles(40, { args: "/opt/opd/opd", unit: "user@0.service/app.slice/opd.service" }),
  ],
  [
    "its supervisor has no entry for it",
    { ...processFiles(30, { args: "/usr/bin/runsv opd" }), ...processFiles(40, { args: "/opt/opd/opd", ppid: 30 }) },
  ],
  ["/etc/cron.d can be entered but not listed", { "/etc/cron.d/": { mode: 0o711 } }],
  ["its program can only be run", { "/opt/opd/opd": { text: "", mode: 0o711 } }],
  ["its program cannot be found", processFiles(40, { args: "opd" })],
  [
    "its configuration is named from a folder that is not known",
    processFiles(40, { args: "/opt/opd/opd --config opd.yaml" }),
  ],
])("a service's files are not ruled out when %s", async (_name, files) => {
  expect(statusOf(await scanFakeBox({ ...SERVICE_BOX, ...files }), policyAgainst("writable-service-file"))).toBe(
    "unknown",
  );
});

it("a folder that the tenant cannot enter hides nothing that it could reach", async () => {
  const closed = { "/etc/opd/": { mode: 0o700 }, "/etc/opd/main.conf": OPEN_FILE, "/root/": { mode: 0o700 } };
  expect(statusOf(await scanFakeBox({ ...SERVICE_BOX, ...closed }), NO_FINDING)).toBe("holds");
});

describe("in a tree", () => {
  const SERVICE = {
    "proc/1/stat": "1 (keeper) S 0 1 1 0 -1 0",
    "proc/1/cmdline": "/opt/keeper\0",
    "proc/1/status": "Uid:\t0\t0\t0\t0\n",
    "opt/keeper": "",
  };

  it("every service relies on the files that make one root", () => {
    const files = { ...SERVICE, "etc/passwd": "", "etc/group": "" };
    expect(subjectsInTree("writable-service-file", files, { "etc/passwd": 0o666 })).toEqual(["/etc/passwd"]);
  });
});

const OPEN = { text: "", mode: 0o777 };
const TMP = { "/tmp/": { mode: 0o1777 } };
const job = (command, user = "root") => ({ "/etc/cron.d/gc": `0 3 * * * ${user} ${command}\n` });
const timed = (lines) => ({ "/etc/systemd/system/gc.service": `[Service]\n${lines}\n`, "/opt/gc.sh": OPEN });
const bareWith = (files) => async () => analyze(await scanFakeBox({ ...BARE_BOX, ...files }));

itRaises(
  "writable-service-file",
  [
    ["a script that a cron job runs", { ...job("/opt/gc.sh"), "/opt/gc.sh": OPEN }, "/opt/gc.sh"],
    ["the folder of one", { ...job("sh /opt/gc/run"), "/opt/gc/": { uid: TENANT }, "/opt/gc/run": "" }, "/opt/gc"],
    ["one that is missing from /tmp", { ...job("/tmp/gc/run"), ...TMP }, "/tmp"],
    ["one that run-parts runs", { ...job("run-parts /opt/jobs"), "/opt/jobs/a": OPEN }, "/opt/jobs/a"],
    ["a daily job", { "/etc/cron.daily/gc": OPEN }, "/etc/cron.daily/gc"],
    ["/etc/profile.d", { "/etc/profile.d/": OPEN }, "/etc/profile.d"],
    ["a sticky /etc/profile.d", { "/etc/profile.d/": { mode: 0o1777 } }, "/etc/profile.d"],
    [
      "the target of a link in it",
      { "/etc/profile.d/a.sh": { link: "/srv/a/b" }, "/srv/a/": OPEN, "/srv/a/b": "" },
      "/srv/a",
    ],
    ["a folder of units", { "/usr/lib/systemd/system/": OPEN }, "/usr/lib/systemd/system"],
    ["a unit that is not running", { "/etc/systemd/system/gc.timer": OPEN }, "/etc/systemd/system/gc.timer"],
    ["the script of one", timed("ExecStart=/bin/sh /opt/gc.sh"), "/opt/gc.sh"],
    ["a folder on root's PATH", { "/usr/local/bin/": { uid: TENANT } }, "/usr/local/bin"],
    ["one that a crontab adds", { "/etc/crontab": "PATH=/opt/bin:/bin\n", "/opt/bin/": OPEN }, "/opt/bin"],
    ["a preloaded library", { "/etc/ld.so.preload": "/tmp/a.so\n", ...TMP, "/tmp/a.so": { uid: TENANT } }, "/tmp/a.so"],
    ["one that is missing", { "/etc/ld.so.preload": "/tmp/a.so\n", ...TMP }, "/tmp"],
  ].map(([name, files, subject]) => [`${name}, with no service in view`, bareWith(files), "high", [subject]]),
);

itRulesOut("writable-service-file", [
  ["the script of the tenant's own job", bareWith({ ...job("/opt/gc.sh", "agent"), "/opt/gc.sh": OPEN })],
  ["the script of the tenant's own unit", bareWith(timed("User=agent\nExecStart=/opt/gc.sh"))],
  ["a job's data and log", bareWith({ ...job("/usr/bin/node --x >/tmp/log; rm /tmp/a"), ...TMP, "/tmp/a": OPEN })],
  ["root's script in /tmp", bareWith({ ...job("/tmp/gc"), ...TMP, "/tmp/gc": "" })],
  ["a library in a comment", bareWith({ "/etc/ld.so.preload": "# /tmp/a.so\n", ...TMP })],
]);

it("cannot rule out the scripts of a crontab that is closed", async () => {
  const capture = await scanFakeBox({ ...BARE_BOX, "/etc/cron.d/gc": { text: "", mode: 0o600 } });
  expect(statusOf(capture, policyAgainst("writable-service-file"))).toBe("unknown");
});
