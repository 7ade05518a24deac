import { describe, expect, it } from "vitest";
import { analyze, InputError, readCapture, render } from "../src/api.ts";
import { row, verdictIds } from "./support/fixtures.ts";

const read = (text) => analyze(readCapture(text));

const EXCHANGES = [
  ["uname -a", "Linux e2b.local 6.1.158 #2 SMP PREEMPT_DYNAMIC Tue Mar  3 10:00:00 UTC 2026 x86_64 GNU/Linux"],
  [
    "cat /proc/cmdline",
    "console=ttyS0 reboot=k panic=1 pci=off root=/dev/vda rw random.trust_cpu=on virtio_mmio.device=4K@0xc0001000:5 virtio_mmio.device=4K@0xc0002000:6",
  ],
  ["whoami", "user"],
  ["ps -eo pid,ppid,args", "    PID    PPID COMMAND\n      1       0 /sbin/init\n    300       1 /usr/bin/envd"],
  ["lsblk", "NAME MAJ:MIN RM SIZE RO TYPE MOUNTPOINTS\nvda  254:0    0  29G  0 disk /"],
  ["dmesg | grep DMI", "[    0.000000] DMI not present or invalid."],
  ["systemd-detect-virt", "kvm"],
];
const session = (show) => EXCHANGES.map(([command, output]) => show(command, output)).join("\n");
const withPrompt = (prompt) => session((command, output) => `${prompt}${command}\n${output}`);
const CLEAN = withPrompt("$ ");
const eachLine = (change) => CLEAN.split("\n").map(change).join("\n");
const utf16 = (text) => Buffer.from(text, "utf16le");
const meaning = (input) => {
  const { verdict, rows } = read(input);
  return { verdict: verdictIds({ verdict }), rows };
};

describe("a session as people save it means the same", () => {
  it("and the clean one is understood whole", () => {
    const report = read(CLEAN);
    expect(verdictIds(report)).toEqual({
      vmm: "firecracker/medium",
      containers: [],
      platforms: ["e2b/high"],
      layout: "rented-surface/medium",
    });
    expect(report.unreadLines).toBeUndefined();
    expect(row(report, "guest")).toBe("PID 1 is init; host name e2b.local; user user");
  });

  it.each([
    ...[
      "",
      "# ",
      "% ",
      "> ",
      "❯ ",
      "➜  ~ ",
      "🦀  ",
      "user@box:~/src$ ",
      "[root@box ~]# ",
      "bash-5.2# ",
      "/ # ",
      "box:~# ",
      "(venv) me@mac dir % ",
      "PS C:\\Users\\me> ",
      "+ ",
      "!",
    ].map((prompt) => [`the prompt "${prompt}"`, withPrompt(prompt)]),
    ...[
      "sudo ",
      "sudo -u root ",
      "docker run --rm -it alpine ",
      "kubectl exec -it pod -- ",
      "ssh -p 22 me@box ",
      "LC_ALL=C ",
    ].map((front) => [`${front}in front`, withPrompt(`$ ${front}`)]),
    ["ssh with quotes", session((command, output) => `$ ssh box '${command}'\n${output}`)],
    [
      "one line of commands",
      `$ ${EXCHANGES.map(([command]) => command).join("; ")}\n${EXCHANGES.map(([, output]) => output).join("\n")}`,
    ],
    ["indentation", eachLine((line) => `\t  ${line}`)],
    ["quoting", eachLine((line) => `> > ${line}`)],
    ["trailing space and blank lines", eachLine((line) => `${line}  \n`)],
    ["remarks", eachLine((line) => `${line}    # it is not QEMU`)],
    ["CI time stamps", eachLine((line) => `2026-09-01T10:00:00.1234567Z ${line}`)],
    ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
    ["a fence in prose", `I think this is VMware or gVisor.\n\n\`\`\`console\n${CLEAN}\n\`\`\`\nAny ideas?`],
    [
      "separate fences",
      session((command, output) => `Then I ran:\n\`\`\`\n${command}\n\`\`\`\nOutput\n\`\`\`\n${output}\n\`\`\``),
    ],
    [
      "an agent's display",
      session((command, output) => `● Bash(${command})\n  ⎿  ${output.replaceAll("\n", "\n     ")}`),
    ],
    ...[64, 80, 100].map((width) => [
      `a hard wrap at ${width}`,
      eachLine((line) => line.match(new RegExp(`.{1,${width}}`, "g")).join("\n")),
    ]),
    ["a wrap between words", eachLine((line) => line.match(/ *\S.{0,70}(?: |$)/g).join("\n"))],
    ["elisions", session((command, output) => `$ ${command}\n${output}\n[...]`)],
    [
      "colours and titles",
      session(
        (command, output) =>
          `\x1b]0;me@box: ~\x07\x1b[01;32mme@box\x1b[00m:~$ ${command}\r\n\x1b[?2004l\r${output}\x1b[K`,
      ),
    ],
    ["a typing mistake rubbed out", CLEAN.replace("whoami", "whox\b \bami")],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["lone CR", CLEAN.replaceAll("\n", "\r")],
    ["a BOM", Buffer.from(`\ufeff${CLEAN}`)],
    ["UTF-16", utf16(`\ufeff${CLEAN}`)],
    ["UTF-16 big-endian", utf16(`\ufeff${CLEAN}`).swap16()],
  ])("with %s", (_name, variant) => expect(meaning(variant)).toEqual(meaning(CLEAN)));
});

describe("what is not evidence", () => {
  it.each([
    "I think it is Firecracker because of FIRECK and pci=off and virtio_mmio.device=4K@0xc0001000:5 on the line.",
    "Starting gVisor was easy enough.",
    "On my old box it said [    0.000000] DMI: QEMU Standard PC, BIOS 1.0",
    "$ grep -c FIRECK /sys/firmware/acpi/tables/FACP; ls /.e2b",
    "$ ls /.e2b\nls: cannot access '/.e2b': No such file or directory",
    "$ cat /.e2b\ncat: /.e2b: No such file or directory",
    "$ ls /\nthere is no .e2b here",
    "$ test -e /.e2b && echo yes || echo no\nno",
    "$ echo 'ACPI: RSDP 0x0 000024 (v02 FIRECK)'\nACPI: RSDP 0x0 000024 (v02 FIRECK)",
    "$ cat > args <<EOF\nconsole=ttyS0 pci=off virtio_mmio.device=4K@0xc0001000:5\nEOF",
    "$ cat vm.conf\nconsole=ttyS0 pci=off virtio_mmio.device=4K@0xc0001000:5",
    "$ [ -f /.e2b ] || echo no\nno",
    "$ test -d /opt/.devin; echo done\ndone",
    "$ ls /opt/.devin | wc -l\n0",
    "$ ls /opt/.devin 2>/dev/null; echo $?\n2",
    "$ systemd-detect-virt --list\nkvm\ndocker",
    "$ cat /proc/4242/cgroup\n0::/docker/0123456789abcdef0123456789abcdef",
    "- Kernel: probably 6.1.0-fly, as on Fly",
    "$ cat .env\nE2B_SANDBOX=true",
    "$ cat /etc/hosts\n# 10.0.0.1 fly-local-6pn",
    "root@e2b.local:~# docker run --runtime=runsc alpine true",
  ])("%s", (text) => {
    const { verdict, candidates } = read(`$ nproc\n2\n$ true\n${text}`);
    expect(verdictIds({ verdict })).toEqual({
      vmm: "unknown/low",
      containers: [],
      platforms: [],
      layout: "undetermined/low",
    });
    expect(candidates).toEqual([]);
  });

  it.each([
    ["$ env\nPATH=/bin\n$ cat /etc/hosts\n127.0.0.1 localhost", "no"],
    ["$ env | grep PATH\nPATH=/bin\n$ cat /etc/hosts\n127.0.0.1 localhost", "unknown"],
    ["$ env\nPATH=/bin\n...\n$ cat /etc/hosts\n127.0.0.1 localhost", "unknown"],
    ["$ env\nPATH=/bin\n$ head -1 /etc/hosts\n127.0.0.1 localhost", "unknown"],
  ])("filtered output proves no absence: %j", (text, gateway) =>
    expect(read(text).verdict.layout.traits.gateway.value).toBe(gateway),
  );
});

it.each([
  [
    "a list item",
    "- **OS:** `Linux box 6.1.0-1 #1 SMP x86_64`",
    { machine: { hostname: "box", kernelRelease: "6.1.0-1" } },
  ],
  [
    "a table cell",
    "| Boot line | `console=ttyS0 pci=off` |",
    { machine: { bootLine: { kernel: ["console=ttyS0", "pci=off"] } } },
  ],
  ["a stack trace", "[ 81.800000] Hardware name: Xen HVM domU, BIOS 4.2", { machine: { dmi: ["Xen HVM domU"] } }],
  [
    "lshw",
    "$ sudo lshw\n  product: VirtualBox ()\n  vendor: innotek GmbH\n  product: Other",
    { machine: { dmi: ["innotek GmbH VirtualBox", "innotek GmbH", "VirtualBox"] } },
  ],
  [
    "lspci by name",
    "00:04.0 System peripheral: InnoTek VirtualBox Guest Service",
    { machine: { pci: [{ id: "80ee:cafe" }] } },
  ],
  [
    "a container's log",
    "$ kubectl logs pod\nKUBERNETES_SERVICE_HOST=10.0.0.1",
    { environment: [{ name: "KUBERNETES_SERVICE_HOST" }] },
  ],
  [
    "curl through grep",
    "$ curl -v https://a.example | grep Conn\n* Connected to a.example (192.0.2.1) port 443",
    { egress: { attempts: [{ outcome: "connected" }] } },
  ],
  [
    "journal lines",
    "Sep 01 10:00:00 box kernel: DMI: Xen HVM domU, BIOS 4.2 08/24/2006",
    { machine: { dmi: ["Xen HVM domU"] } },
  ],
  [
    "dmesg -T",
    "[Tue Sep  1 10:00:00 2026] ACPI: FACP 0x0 000114 (v06 FIRECK FCVMFADT 00000000 FCAT 20240119)",
    { machine: { acpiIds: ["FIRECK", "FCVMFADT", "FCAT"] } },
  ],
  [
    "dmidecode",
    "# dmidecode -t system\nSystem Information\n\tManufacturer: innotek GmbH\n\tProduct Name: VirtualBox",
    { machine: { dmi: ["innotek GmbH VirtualBox", "innotek GmbH", "VirtualBox"] } },
  ],
  [
    "one file of two missing",
    "$ cat /sys/class/dmi/id/{bios_vendor,sys_vendor}\ncat: /sys/class/dmi/id/bios_vendor: Permission denied\nQEMU",
    { machine: { dmi: ["QEMU"] } },
  ],
  [
    "no DMI",
    "$ ls /sys/class/dmi/id\nls: cannot access '/sys/class/dmi/id': No such file or directory",
    { machine: { dmi: [] } },
  ],
  [
    "grep over sysfs",
    "/sys/bus/virtio/devices/virtio0/vendor:0x554d4551",
    { machine: { virtio: [{ vendor: "0x554d4551", transport: "mmio" }] } },
  ],
  [
    "free and os-release",
    '$ free -m; cat /etc/os-release\nMem: 2048 100 1900\nPRETTY_NAME="Alpine Linux v3.20"',
    { machine: { memoryBytes: 2 ** 31, distribution: "Alpine Linux v3.20" } },
  ],
  [
    "ps aux",
    "root  1  0.0  0.1  1000  500 ?  Ss  10:00  0:00 /pod-daemon --port 26500",
    { processes: { list: [{ pid: 1, uid: 0, args: "/pod-daemon --port 26500" }] } },
  ],
  [
    "BusyBox ps",
    "PID   USER     TIME  COMMAND\n    1 root      0:00 {init} /bin/sh /init",
    { processes: { list: [{ pid: 1, args: "/bin/sh /init" }] } },
  ],
  ["systemctl", "  envd.service  loaded active running Env Daemon", { processes: { list: [{ name: "envd" }] } }],
  [
    "lsblk with a tree",
    "NAME   MAJ:MIN RM SIZE RO TYPE MOUNTPOINTS\nvda    254:0    0  10G  0 disk\n└─vda1 254:1    0  10G  0 part /",
    {
      disks: [
        { name: "vda", owner: "yours" },
        { name: "vda1", mountPoints: ["/"] },
      ],
    },
  ],
  [
    "df with a wrapped row",
    "Filesystem 1K-blocks Used Available Use% Mounted on\n/dev/mapper/a-very-long-name\n  1024 24 1000 3% /data",
    { mounts: [{ at: "/data", bytes: 2 ** 20 }] },
  ],
  ["/proc/mounts", "/dev/vdc /opt/x squashfs ro,relatime 0 0", { mounts: [{ at: "/opt/x", readOnly: true }] }],
  [
    "ip",
    "2: eth0@if7: <BROADCAST,UP> mtu 1500\n    inet 192.0.2.2/24 scope global eth0\ndefault via 192.0.2.1 dev eth0",
    { network: { addresses: [{ address: "192.0.2.2", device: "eth0" }], routes: [{ via: "192.0.2.1" }] } },
  ],
  [
    "git",
    "$ git -C /memory log -1\nAuthor: An Agent <a@example.com>\n$ git -C /memory remote -v\norigin\ts3://b/m (fetch)",
    { vault: { author: "An Agent <...@example.com>", remoteKind: "S3" } },
  ],
  [
    "openssl s_client",
    "$ echo | openssl s_client -connect api.example:8443\n 0 s:CN = api.example\n   i:O = X, CN = Some Gateway CA\nALPN protocol: h2",
    {
      egress: {
        attempts: [
          { host: "api.example", port: 8443, alpn: "h2", trust: undefined, chain: [{ issuer: "Some Gateway CA" }] },
        ],
      },
    },
  ],
  [
    "curl -v",
    "$ curl -v https://api.example/x\n* Connected to api.example (192.0.2.1) port 443\n* SSL connection using TLSv1.3 / X\n*  issuer: O=X; CN=Some Gateway CA",
    {
      egress: {
        attempts: [
          { address: "192.0.2.1", version: "TLSv1.3", outcome: "handshake", chain: [{ issuer: "Some Gateway CA" }] },
        ],
      },
    },
  ],
])("understands %s", (_name, text, facts) => expect(read(text).facts).toMatchObject(facts));

it("keeps no secret, whether it understood the line or not", () => {
  const capture =
    readCapture(`$ export TOKEN=planted; curl -v -H 'Authorization: planted' https://u:planted@h.example/?planted
> Authorization: Bearer planted
*  issuer: CN=CA
$ env
KEY=planted
$ ps -ef
root 1 0 0 10:00 ? 00:00:00 /init --token planted
$ cat /proc/cmdline
console=ttyS0 root=/dev/vda x=planted
$ cat /sys/class/dmi/id/sys_vendor 2>/dev/null; cat ~/key
sk-ant-api03-planted
$ ls /home/me
planted.txt
$ cat /.e2b
planted
my password is planted
[    1.000000] Unknown kernel command line parameters "x=planted"`);
  expect(JSON.stringify(capture)).not.toContain("planted");
  expect(Object.keys(capture.sources)).toEqual(expect.arrayContaining(["environment", "processes", "cmdline", "tls"]));
});

it("says which lines it did not understand, and what would settle the rest", () => {
  const text = render(read("Hello there, all.\n$ uname -r\n6.1.0-1-amd64\nWhat is this?\nPlease help me."));
  expect(text).toContain("3 lines not understood: 1, 4-5");
  expect(text).toMatch(/would settle[\s\S]*cat \/proc\/cmdline/);
});

it("refuses input with nothing in it that it knows", () => {
  expect(() => readCapture("Dear all,\nis Firecracker a VM?")).toThrow(InputError);
  expect(() => readCapture("$ cat /proc/cmdline")).toThrow(/nothing in it was recognised. Expected/);
});
