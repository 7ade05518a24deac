import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { boot } from "../lab/guest.ts";
import { bootOnKvm } from "../lab/kvm.ts";
import { itIsObserved } from "../lab/observation.ts";
import { told } from "../support/fixtures.ts";
import { describeGuest, GVISOR_HELPERS } from "./binaries.ts";

const asBoth = (name) => (guest) => {
  for (const user of ["root", "user"]) itIsObserved(guest, user, `${name}-${user}`);
};

describeGuest(
  "Cloud Hypervisor",
  ["Cloud Hypervisor"],
  (path) =>
    bootOnKvm("machine", "cloud-hypervisor", { binaries: { "cloud-hypervisor": path }, files: { request: "hotplug" } }),
  (guest) => {
    asBoth("cloud-hypervisor")(guest);

    it("takes a disk that was plugged in for no restore, though that raises the same interrupt", () => {
      for (const { facts } of [guest().json("user.report.json"), analyze(readCapture(guest().text("user.dash.txt")))]) {
        expect(facts.disks).toHaveLength(4);
        expect(facts.boot).toMatchObject({ interrupts: [{ name: "ACPI:Ged", count: 1 }], restores: 0 });
      }
    });
  },
);

describeGuest(
  "kvmtool",
  ["kvmtool"],
  (lkvm) => bootOnKvm("machine", "kvmtool", { binaries: { lkvm } }),
  asBoth("kvmtool"),
);

describeGuest(
  "crosvm",
  ["crosvm"],
  (crosvm) => bootOnKvm("machine", "crosvm", { binaries: { crosvm } }),
  asBoth("crosvm"),
);

describeGuest(
  "libkrun",
  ["libkrun", "libkrunfw"],
  async (library, kernel) => {
    const binaries = { "lib/libkrun.so": library, "lib/libkrunfw.so.5": kernel };
    return { ...(await bootOnKvm("machine", "libkrun", { binaries })), version: basename(library) };
  },
  asBoth("libkrun"),
);

describeGuest(
  "a recent gVisor, with a network",
  ["gVisor"],
  async (runsc) => {
    const files = Object.entries({ runsc, ...GVISOR_HELPERS }).map(([name, path]) => [name, readFileSync(path)]);
    const guest = await boot("gvisor", { name: "gvisor-recent", files: Object.fromEntries(files), minutes: 25 });
    return { ...guest, version: guest.text("version") };
  },
  (guest) => {
    asBoth("gvisor-recent")(guest);

    it("has its listener seen, and is not said to have no address", () => {
      expect(told(guest().json("root.report.json"))).toMatch(/TCP port 8080/);
      expect(JSON.stringify(guest().json("root.report.json").rows)).not.toMatch(/no address|no default/i);
    });
  },
);
