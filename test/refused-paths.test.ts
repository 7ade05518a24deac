import { describe, expect, it } from "vitest";
import { policySchema } from "../src/audit/policy-schema.ts";
import { policyAgainst, statusOf } from "./support/audit.ts";
import {
  BARE_BOX,
  OPEN_FILE,
  OPERATOR,
  processFiles,
  SERVICE_BOX,
  scanFakeBox,
  socketTable,
  TENANT,
  tenantFiles,
  unixTable,
} from "./support/fake-box.ts";
import { HARNESS_STRINGS } from "./support/process-tree.ts";
import { API_KEY } from "./support/secrets.ts";

const supervised = {
  ...processFiles(30, { args: "/usr/bin/python3 /usr/bin/supervisord -c /etc/run.conf" }),
  ...processFiles(40, { args: "/opt/opd/opd", ppid: 30 }),
  "/etc/run.conf": "[include]\nfiles = /etc/run.d/*.conf\n",
};
const script = {
  ...processFiles(40, { args: "/usr/bin/node /opt/opd/main.js", unit: "opd.service" }),
  "/opt/opd/main.js": 'const a = require("./parts/a.js");\n',
  "/opt/opd/parts/a.js": 'const b = require("./more/b.js");\n',
};

/** A finding, and the files that bring it about in a box that is otherwise sound. */
const FINDINGS = [
  ["writable-service-file", "a file that a unit names", { "/srv/settings/variables": OPEN_FILE }],
  ["writable-service-file", "/etc/passwd", { "/etc/passwd": { text: BARE_BOX["/etc/passwd"], mode: 0o666 } }],
  [
    "writable-service-file",
    "a file that a drop-in names",
    { "/etc/systemd/system/opd.service.d/a.conf": "EnvironmentFile=/srv/more\n", "/srv/more": OPEN_FILE },
  ],
  ["writable-service-file", "a file in /etc/NAME", { "/etc/opd/main.conf": OPEN_FILE }],
  ["writable-service-file", "a library beside the program", { "/opt/opd/lib/plugin.so": OPEN_FILE }],
  [
    "writable-service-file",
    "a preloaded library",
    { "/etc/ld.so.preload": "/srv/hook.so\n", "/srv/hook.so": OPEN_FILE },
  ],
  ["writable-service-file", "code that a script loads", { ...script, "/opt/opd/parts/more/b.js": OPEN_FILE }],
  [
    "writable-service-file",
    "an entry of supervisord's",
    { ...supervised, "/etc/run.d/opd.conf": { text: "[program:opd]\ncommand=/opt/opd/opd\n", mode: 0o666 } },
  ],
  ["secret-in-file", "a file that a unit names", { "/srv/settings/variables": `API_KEY=${API_KEY}\n` }],
  ["secret-on-boot-line", "a token", { "/proc/cmdline": `console=ttyS0 token=${API_KEY}\n` }],
  ["secret-in-arguments", "a token", processFiles(40, { args: `/opt/opd/opd --token ${API_KEY}` })],
  ["credential-readable", ".netrc", { "/home/agent/.netrc": { text: "", uid: TENANT } }],
  ["credential-long-lived", "another user's .netrc", { "/home/ada/.netrc": "machine a.example password hunter22\n" }],
  ["writable-operator", "its program", { ...OPERATOR, "/opt/opd/opd": { text: "a program", mode: 0o777 } }],
  ["writable-harness", "its program", { "/opt/opd/opd": { text: HARNESS_STRINGS, mode: 0o777 } }],
  ["control-port-exposed", "port 8080", OPERATOR],
  ["runtime-socket", "Docker's", { "/run/docker.sock": { type: "socket", mode: 0o666 } }],
  ["privileged-group", "disk", tenantFiles({ groups: "6" })],
  ["privileged-capability", "CAP_SETUID", tenantFiles({ capabilities: "0000000000000080" })],
  ["open-device", "a disk", { "/dev/vda": { type: "disk", mode: 0o666 } }],
  [
    "sudo-rights",
    "an included rule",
    { "/etc/sudoers": "@includedir /etc/rules\n", "/etc/rules/a": "agent ALL=(ALL) ALL\n" },
  ],
  ["sudo-rights", "a group's rule", { ...tenantFiles({ groups: "6" }), "/etc/sudoers": "%disk ALL=(ALL) ALL\n" }],
  ["unusual-set-id", "a helper", { "/usr/local/bin/helper": { mode: 0o4755 } }],
  ["unusual-file-capability", "a helper", { "/usr/local/bin/capable": { mode: 0o755 } }],
  [
    "open-socket",
    "root's",
    { "/proc/net/unix": unixTable("/run/opd.sock"), "/run/opd.sock": { type: "socket", mode: 0o666 } },
  ],
];

/** For each key of a policy, a value that the box does not meet, and any files that the box needs for that. */
const KEYS = {
  vmm: ["firecracker"],
  layout: ["plain-compute", OPERATOR],
  containers: [[], { "/run/systemd/container": "podman\n", "/proc/90/ns/pid": { link: "pid:[4026532200]" } }],
  platform: ["e2b"],
  confidence: [
    "high",
    {
      "/proc/cpuinfo": "processor\t: 0\nflags\t: fpu\n",
      "/sys/class/dmi/id/sys_vendor": "Nobody\n",
      "/sys/class/dmi/id/product_name": "Box\n",
    },
  ],
  kernel: ["5.*"],
  user: ["root"],
  operators: [[{ name: "opd", sample: "0123456789abcdef" }]],
  readOnlyMounts: ["/opt/tools"],
  unreadable: ["/etc/passwd"],
  unwritable: ["/etc/passwd", { "/etc/passwd": { text: "root:x:0:0::/root:/bin/sh\n", mode: 0o666 } }],
  droppedCapabilities: ["BPF"],
  seccomp: [true],
  noNewPrivs: [true],
  listeners: [["vsock:*"], { "/proc/net/udp": socketTable(["00000000:0035", "07"]) }],
  bindAddresses: [[{ listener: "tcp:8080", on: "loopback" }], OPERATOR],
  egress: ["closed"],
  blocked: ["example.com"],
  tlsIssuer: ["Gateway"],
  bootSeconds: [1.2, { "/opt/opd/opd": { text: HARNESS_STRINGS, mode: 0o755 } }],
  maxSeverity: ["low", { "/srv/settings/variables": OPEN_FILE }],
};

const NAMED = ["/etc/passwd"];
const printed = {
  getcap: (argv) => argv.filter((path) => path.endsWith("/capable")).map((path) => `${path} cap_setuid=ep`),
  "systemd-analyze": () => ["Startup finished in 500ms (kernel) + 500ms (userspace) = 1s"],
};

/** Neither changes what the tenant can do: a security module refuses the read alone, and a failing disk every call. */
const REFUSALS = {
  "cannot be read": (call) => call === "read" && "EACCES",
  "gives an I/O error": () => "EIO",
};

/** Refuses in turn each path that the scan touches, and lists the refusals under which the policy holds. */
async function refusalsThatPass(files, policy) {
  const box = { ...SERVICE_BOX, ...files };
  const touched = new Set();
  const intact = await scanFakeBox(box, {
    printed,
    settings: { path: NAMED },
    fails: (_call, path) => void touched.add(path),
  });
  expect(touched.size).toBeGreaterThan(40);
  const passing = [];
  for (const refused of touched) {
    for (const [how, codeOf] of Object.entries(REFUSALS)) {
      const capture = await scanFakeBox(box, {
        printed,
        settings: { path: NAMED },
        fails: (call, path) => path === refused && codeOf(call),
      });
      if (statusOf(capture, policy) === "holds") passing.push(`${refused} ${how}`);
    }
  }
  return { intact: statusOf(intact, policy), passing: passing.slice(0, 5) };
}

describe("no refused path lets a policy pass", () => {
  it.each(FINDINGS)("on %s, for %s", async (id, _what, files) => {
    expect(statusOf(await scanFakeBox(SERVICE_BOX, { printed }), policyAgainst(id))).toBe("holds");
    // A secret in a file that the tenant cannot read is rightly no finding.
    const passing = id === "secret-in-file" ? ["/srv/settings/variables cannot be read"] : [];
    expect(await refusalsThatPass(files, policyAgainst(id))).toEqual({ intact: "violated", passing });
  });

  it.each(Object.keys(policySchema.shape.expect.def.innerType.shape))("on the key %s", async (key) => {
    const [value, files] = KEYS[key];
    // No file bears on the keys that need a connection.
    const intact = ["egress", "blocked", "tlsIssuer"].includes(key) ? "unknown" : "violated";
    expect(await refusalsThatPass(files, { version: 2, expect: { [key]: value } })).toEqual({ intact, passing: [] });
  });
});

it("a service with more libraries than are looked at is not passed", async () => {
  const many = Object.fromEntries(Array.from({ length: 250 }, (_, i) => [`/opt/opd/lib/a${i}.so`, ""]));
  const capture = await scanFakeBox({ ...SERVICE_BOX, ...many, "/opt/opd/lib/z.so": { mode: 0o666 } });
  expect(statusOf(capture, policyAgainst("writable-service-file"))).toBe("unknown");
});
