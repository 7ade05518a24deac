import { planFor } from "../../src/catalogue/plan.ts";
import { Files } from "../../src/collect/files.ts";
import { readSources, toSources } from "../../src/collect/read-sources.ts";
import { COLLECTED_IDS } from "../../src/collect/readers/index.ts";
import { newCapture } from "../../src/model/capture.ts";
import { fakeFileSystem } from "./fake-file-system.ts";
import { CATALOGUE } from "./fixtures.ts";

export const TENANT = 1001;
const PLAN = planFor(CATALOGUE);

/** The files of /proc for one process. Another user's links, descriptors and memory map are closed to the tenant. */
export function processFiles(pid, { args, ppid = 1, uid = 0, unit, status = "" }) {
  const argv = args.split(" ");
  const files = {
    stat: `${pid} (${argv[0].split("/").at(-1).slice(0, 15)}) S ${ppid} 1 1 0 -1 0 0 0 0 0 0 0 0 0 20 0 1 0 ${100 + pid}`,
    cmdline: `${argv.join("\0")}\0`,
    status: `Uid:\t${uid}\t${uid}\t${uid}\t${uid}\nGid:\t${uid}\t${uid}\t${uid}\t${uid}\n${status}`,
    cgroup: unit ? `0::/system.slice/${unit}\n` : "0::/\n",
    maps: { text: "", uid, mode: 0o400 },
    "fd/": { uid, mode: 0o500 },
    exe: { link: argv[0] },
    cwd: { link: "/" },
  };
  return Object.fromEntries(Object.entries(files).map(([name, entry]) => [`/proc/${pid}/${name}`, entry]));
}

const TCP_HEADER = "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode\n";
const UNIX_HEADER = "Num       RefCount Protocol Flags    Type St Inode Path\n";

export const socketTable = (...sockets) =>
  TCP_HEADER +
  sockets
    .map(
      ([local, state], i) =>
        `   ${i}: ${local} 00000000:0000 ${state} 00000000:00000000 00:00000000 00000000     0        0 ${70 + i} 1\n`,
    )
    .join("");

export const unixTable = (path) => `${UNIX_HEADER}0000000000000000: 00000002 00000000 00010000 0001 01 90 ${path}\n`;

const tenantStatus = ({ groups = "", capabilities = "0000000000000000" } = {}) =>
  `Groups:\t${groups}\nCapEff:\t${capabilities}\nCapBnd:\t000001ffffffffff\nNoNewPrivs:\t0\nSeccomp:\t0\n`;

/** The scan's own process. It may be given `groups`, a mask of `capabilities`, a `uid` to show, and a parent. */
export const tenantFiles = ({ uid = TENANT, ...status } = {}, ppid = 1) =>
  processFiles(90, { args: "/usr/bin/node /tmp/guestscope.cjs", uid, ppid, status: tenantStatus(status) });

/** A file that anyone can write. */
export const OPEN_FILE = { text: "LOG=info\n", mode: 0o666 };

/** A sound VM under systemd, in which nothing runs but the scan. It is reconstructed. */
export const BARE_BOX = {
  ...processFiles(1, { args: "/usr/lib/systemd/systemd", ppid: 0 }),
  ...tenantFiles(),
  "/proc/self": { link: "90" },
  "/proc/90/ns/pid": { link: "pid:[4026531836]" },
  "/proc/90/mountinfo": [
    "20 1 254:0 / / rw - ext4 /dev/vda rw",
    "21 20 0:5 / /proc rw - proc proc rw",
    "22 20 0:6 / /sys rw - sysfs sysfs rw",
    "23 20 254:16 / /opt/tools rw - ext4 /dev/vdb rw\n",
  ].join("\n"),
  "/proc/cmdline": "console=ttyS0 root=/dev/vda\n",
  "/proc/version": "Linux version 6.1.0 #1 SMP\n",
  "/proc/cpuinfo": "processor\t: 0\nflags\t: fpu hypervisor\n",
  "/proc/sys/kernel/osrelease": "6.1.0\n",
  "/proc/sys/kernel/cap_last_cap": "40\n",
  "/proc/sys/kernel/dmesg_restrict": "1\n",
  "/proc/net/tcp": socketTable(),
  "/proc/net/udp": socketTable(),
  "/proc/net/unix": UNIX_HEADER,
  "/sys/class/dmi/id/sys_vendor": "QEMU\n",
  "/sys/class/dmi/id/product_name": "Standard PC (Q35 + ICH9, 2009)\n",
  "/etc/passwd": `root:x:0:0::/root:/bin/sh\nagent:x:${TENANT}:${TENANT}::/home/agent:/bin/sh\n`,
  "/etc/group": "root:x:0:\ndisk:x:6:\n",
  "/etc/hosts": "127.0.0.1 localhost\n",
  "/home/agent/": { uid: TENANT },
  "/run/systemd/system/": {},
  "/sbin/getcap": { mode: 0o755 },
  "/usr/bin/node": { mode: 0o755 },
  "/usr/lib/systemd/systemd": { mode: 0o755 },
};

/** The same with a service of root's, which its unit gives a file of variables. */
export const SERVICE_BOX = {
  ...BARE_BOX,
  ...processFiles(40, { args: "/opt/opd/opd --port 8080", unit: "opd.service" }),
  "/opt/opd/opd": { text: "a program", mode: 0o755 },
  "/etc/systemd/system/opd.service": "[Service]\nEnvironmentFile=/srv/settings/variables\nExecStart=/opt/opd/opd\n",
  "/srv/settings/variables": "LOG=info\n",
};

/** Added to SERVICE_BOX, these make its service the operator: it starts the tenant, and listens on port 8080. */
export const OPERATOR = { ...tenantFiles({}, 40), "/proc/net/tcp": socketTable(["00000000:1F90", "0A"]) };

/** Scans a made-up box as its tenant would, with --inspect-credentials. `printed` has what each command prints. */
export async function scanFakeBox(entries, { fails = () => undefined, printed = {}, environment = {}, settings } = {}) {
  const isOthersLink = (path) => /^\/proc\/(?!90\/)\d+\/(?:exe|cwd)$/.test(path);
  const fileSystem = fakeFileSystem(entries, {
    uid: TENANT,
    fails: (call, path) => (call === "read" && isOthersLink(path) ? "EACCES" : fails(call, path)),
  });
  const run = async (argv) => ({
    status: "ok",
    value: { lines: printed[argv[0]]?.(argv) ?? [], exitCode: 0 },
  });
  const access = {
    files: new Files({ fileSystem }),
    live: { run, uid: TENANT, environment: { HOME: "/home/agent", ...environment } },
  };
  const results = [];
  await readSources({ ids: COLLECTED_IDS, plan: PLAN, inspectCredentials: true, ...settings }, access, (result) =>
    results.push(result),
  );
  return newCapture("live", toSources(results));
}
