import { execFile } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { BUNDLE, guestscope, tree } from "../../support/cli.ts";
import { gateway, HOST, TRUST_FILES } from "../../support/egress.ts";
import { row, verdictIds } from "../../support/fixtures.ts";

const stat = (pid, name, ppid) => `${pid} (${name}) S ${ppid} 1 1 0 -1 0 0 0 0 0 0 0 0 0 20 0 1 0 ${pid * 10} 0`;

/** Reconstructed: Firecracker 1.8 or later, with a custom init and a script for a harness. */
const BOX = {
  "proc/cmdline": "console=ttyS0 reboot=k TOKEN=planted\n",
  "proc/self": { link: "9" },
  "proc/1/stat": stat(1, "keeper", 0),
  "proc/1/cmdline": "/keeper\0--token\0planted\0",
  "proc/1/exe": { link: "/keeper" },
  "proc/2/stat": stat(2, "kthreadd", 0),
  "proc/5/stat": stat(5, "node", 1),
  "proc/5/cmdline": "node\0loop.js\0",
  "proc/5/cwd": { link: "/opt/agent" },
  "proc/9/stat": stat(9, "node", 5),
  "proc/9/mountinfo": "1 0 254:0 / / rw - ext4 /dev/root rw\n2 1 254:16 / /opt/agent ro - squashfs /dev/vdb ro\n",
  keeper: "a program",
  "opt/agent/loop.js": "fetch('/v1/messages')",
  "etc/hosts": "192.0.2.1 api.anthropic.com\n",
  "sys/bus/acpi/devices/FCVMGID:00/path": "\\_SB_.VGEN\n",
  "sys/block/vda/dev": "254:0\n",
  "sys/block/vda/size": "2097152\n",
  "sys/block/vda/serial": "planted",
  "sys/block/loop0/size": "0\n",
};

describe("--root", () => {
  it("reads a tree as a box, and its capture replays to the same report in every format", () => {
    const [root, saved] = [tree(BOX), join(tree(), "capture.json")];
    for (const format of ["text", "md", "html", "json"]) {
      const run = guestscope(["--root", root, "--save", saved, "--format", format]);
      expect([run.code, run.err]).toEqual([0, ""]);
      expect(guestscope(["report", saved, "--format", format]).out).toBe(run.out);
    }
    const report = guestscope(["report", saved, "--format", "json"]).json();
    expect(verdictIds(report)).toMatchObject({ vmm: "firecracker/high", layout: "sealed-operator/medium" });
    expect(row(report, "disks")).toBe("vda 1G writable");
    expect(readFileSync(saved, "utf8")).not.toContain("planted");
  });

  it("runs no command and reads no environment", () => {
    const tools = tree({ "systemd-analyze": '#!/bin/sh\n: >"$0.ran"\n' });
    chmodSync(join(tools, "systemd-analyze"), 0o755);
    const root = tree({ ...BOX, "run/systemd/system/": "" });
    const { sources } = guestscope(["--root", root, "--format", "json"], {
      env: { PATH: tools, E2B_SANDBOX: "1" },
    }).json();
    expect([sources.environment.status, sources["systemd-analyze"].status]).toEqual(["skipped", "skipped"]);
    expect(readdirSync(tools)).toEqual(["systemd-analyze"]);
  });
});

describe("the built command", () => {
  it("shakes hands with a pinned host on loopback, and says so first", async () => {
    const port = await gateway();
    const root = tree({ ...TRUST_FILES, "etc/hosts": `127.0.0.1 ${HOST}\n` });
    const { stdout, stderr } = await promisify(execFile)(process.execPath, [
      BUNDLE,
      "--root",
      root,
      "--tls",
      `${HOST}:${port}`,
      "--format",
      "json",
    ]);
    expect(stderr).toContain(`contacting ${HOST}:${port}`);
    expect(JSON.parse(stdout).facts).toMatchObject({
      egress: { attempts: [{ addressFrom: "hosts", trust: "added" }] },
      network: { authorities: [{ subject: "Box Gateway CA" }] },
    });
  });

  it.each(["host:99999", "host:0", "https://u:planted@host/", "two words"])("refuses --tls %s", (target) => {
    expect(guestscope(["--root", tree(), "--tls", target])).toMatchObject({
      code: 2,
      err: "guestscope: --tls takes HOST or HOST:PORT, with a port from 1 to 65535\n",
    });
  });
});
