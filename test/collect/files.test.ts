import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { Files } from "../../src/collect/files.ts";
import { guestscope, tree } from "../support/cli.ts";
import { scanTree } from "../support/trees.ts";

describe("--root", () => {
  it("is not led out of its tree by any link", () => {
    const outside = tree({ secret: "escaped", "dmi/id/sys_vendor": "escaped", "memory/.git/": "", "memory/a.md": "x" });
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
    expect(out).not.toContain("escaped");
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
});

it("holds a file to its limit even if it grows after its size was asked", () => {
  const root = tree({ "sys/value": "x" });
  const files = new Files({ root, onTouch: () => appendFileSync(join(root, "sys/value"), "x".repeat(40)) });
  // The file grows at each touch. This leaves room for the touch that asks its size, and not for the one that opens it.
  const limit = files.stat("/sys/value").value.size + 50;
  expect(files.read("/sys/value", limit)).toEqual({ status: "truncated", value: "x".repeat(limit) });
});
