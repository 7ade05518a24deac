import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { buildCatalogue } from "../src/catalogue/catalogue.ts";
import { planFor } from "../src/catalogue/plan.ts";
import { Files } from "../src/collect/files.ts";
import { ProgramSearch, searchBudget } from "../src/collect/programs/program-search.ts";
import { scan } from "../src/collect/scan.ts";
import { endpointsAmong } from "../src/process/endpoints.ts";
import { BUNDLE, guestscope, tree } from "./support/cli.ts";
import { row, verdictIds } from "./support/fixtures.ts";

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
const scanTree = (files, ...args) => guestscope(["scan", "--root", tree(files), "--format", "json", ...args]);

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
    expect(row(report, "disks")).toBe("Yours (writable): vda 1G at /");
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

  it("is not led out of its tree by any link", () => {
    const outside = tree({ secret: "outside", "dmi/id/sys_vendor": "outside", "memory/.git/": "", "memory/a.md": "x" });
    const climbing = `${"../".repeat(20)}${outside.slice(1)}`;
    const { out, json } = scanTree({
      "etc/hostname": { link: `${outside}/secret` },
      "etc/hosts": { link: `${climbing}/secret` },
      "etc/resolv.conf": { link: "resolv.conf" },
      "etc/os-release": { link: "/../../inside" },
      inside: "NAME=Inside",
      "sys/class": { link: outside },
      memory: { link: `${climbing}/memory` },
    });
    expect(out).not.toContain("outside");
    expect(json().sources).toMatchObject({
      vault: { status: "absent" },
      resolvers: { status: "masked" },
      "os-release": { lines: ["NAME=Inside"] },
    });
  });

  it("passes over a FIFO, and takes a missing /sys for masked", () => {
    const root = tree({ "proc/version": "Linux version 6.1.0" });
    execFileSync("mkfifo", [join(root, "proc/cmdline")]);
    const { sources, verdict } = guestscope(["--root", root, "--format", "json"]).json();
    expect([sources.cmdline.status, sources.dmi.status, verdict.vmm.id]).toEqual(["masked", "masked", "unknown"]);
  });

  it("opens a credential only when asked, and keeps nothing of it", () => {
    const files = { "home/me/.aws/credentials": `aws_access_key_id = AKIA${"PLANTED0".repeat(2)}` };
    expect(scanTree(files).json().facts.credentialFiles[0].lifetime).toBeUndefined();
    const inspected = scanTree(files, "--inspect-credentials");
    expect(inspected.json().facts.credentialFiles).toMatchObject([
      { path: "/home/me/.aws/credentials", lifetime: "long-lived" },
    ]);
    expect(inspected.out).not.toMatch(/PLANTED|AKIA/);
  });
});

it("holds a file to its limit even if it grows after its size was asked", () => {
  const root = tree({ "sys/value": "x" });
  const files = new Files({ root, onTouch: () => appendFileSync(join(root, "sys/value"), "x".repeat(40)) });
  // The file grows at each touch. This leaves room for the touch that asks its size, and not for the one that opens it.
  const limit = files.stat("/sys/value").value.size + 50;
  expect(files.read("/sys/value", limit)).toEqual({ status: "truncated", value: "x".repeat(limit) });
});

describe("the search of a program", () => {
  const search = (contents, budget) =>
    new ProgramSearch(new Files({ root: tree({ program: contents }) }), budget ?? searchBudget({})).search("/program");

  // The ends of the first chunk and of the twelfth, which the two methods of search read.
  it.each([256 * 1024, 12 * 256 * 1024 - 11 * 160])("finds a string at every alignment around byte %i", async (end) => {
    for (let before = end - 13; before <= end; before++) {
      expect((await search(`${"\0".repeat(before)}/v1/messages`)).found, `after ${before} bytes`).toContain(
        "/v1/messages",
      );
    }
  });

  it("tells the runtime and the crates", async () => {
    expect(await search("/rustc/ x/registry/src/index/tokio-util-0.7.1/src")).toMatchObject({
      runtime: "Rust",
      crates: [{ name: "tokio-util", version: "0.7.1" }],
      found: [],
    });
    expect((await search("/rustc/ node:internal/ ---- Bun! ----")).runtime).toBe("Bun");
  });

  it("stops at its budget, and says so", async () => {
    expect((await search(Buffer.alloc(2 ** 20), { bytes: 1000, seconds: 60 })).status).toBe("truncated");
    expect((await search("x", { bytes: 1000, seconds: -1 })).status).toBe("timeout");
  });

  it("does not count guestscope or its collector", async () => {
    expect(await search(readFileSync(BUNDLE))).toEqual({ status: "self" });
    expect(endpointsAmong((await search(guestscope(["collector"]).out)).found)).toEqual([]);
  });
});

it("tells a user of another system what works there", async () => {
  const host = { platform: "darwin", helper: () => undefined, announce() {} };
  const plan = planFor(buildCatalogue());
  await expect(scan({}, plan, host)).rejects.toThrow(/this is darwin. Here you can use --via, --inventory/);
  expect(Object.keys((await scan({ inventory: true }, plan, host)).sources)).toEqual(["inventory"]);
});
